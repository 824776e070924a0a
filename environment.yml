# Builds and tests everything without root:
#   conda env create -f environment.yml && conda activate mazebench && scripts/quickstart.sh
name: mazebench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - tbb-devel
  - benchmark
  - libboost-devel
  - spdlog>=1.14
  - fmt
  - libhwy
  - libhwloc
  - cli11
  - tomlplusplus
  - nlohmann_json
  - libpng
  - zlib
  - giflib
  - libjpeg-turbo
  - yaml-cpp
  - pugixml
  - simdjson
  - utfcpp
  - ccache
  - gtest
  - gmock
  - python>=3.10
  - pandas
  - scipy
  - matplotlib-base
  - jinja2
  - pybind11
  - cloudpickle
  - pip
  - setuptools
  - pytest
  - pytest-xdist
