# The harness for conda: flyover-compare, its library and its Python module.
#   rattler-build build --recipe packaging/recipe.yaml --channel conda-forge --output-dir build/conda
# conda-forge has neither stb nor tinyexr, so their headers come from Debian's libstb-dev and libtinyexr-dev.
# The renderer needs more that only Debian has.
package:
  name: flyover-compare
  version: 0.2.0

source:
  path: ..

build:
  script:
    - mkdir headers && cp -r /usr/include/stb /usr/include/tinyexr.h headers
    - >-
      cmake -S . -B conda-build -G Ninja $CMAKE_ARGS -DFLYOVER_RENDERER=OFF
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DFLYOVER_PYTHON_DIR="$SP_DIR"
      -DSTB_INCLUDE_DIR="$PWD/headers" -DTINYEXR_INCLUDE_DIR="$PWD/headers"
    - cmake --build conda-build --parallel "$CPU_COUNT"
    - cmake --install conda-build

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - cmake
    - ninja
    - pkg-config
  host:
    - cli11
    - fmt
    - glm
    - isa-l
    - lcms2
    - libdeflate
    - liblzma-devel
    - libtiff
    - nlohmann_json
    - openexr
    - pugixml
    - python
    - tbb-devel
    - tomlplusplus
    - zlib
  run:
    - numpy
    - python

tests:
  - script:
      - flyover-compare --version
      - python -c "import flyover, numpy; a = numpy.eye(32, dtype='f4'); assert flyover.compare(a, a).passed and not flyover.compare(a, 1 - a).passed"

about:
  license: MIT
  license_file: LICENSE
  summary: Golden-image tests for any renderer
