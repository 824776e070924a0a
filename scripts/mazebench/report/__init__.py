"""Turns a results folder into figures/, tables/ and report.html."""
