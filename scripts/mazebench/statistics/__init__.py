"""Every statistic that a report or a comparison gives. docs/methodology.md explains them."""
