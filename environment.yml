# conda env create -f environment.yml && conda run -n apriori-tracer apriori-tracer lab
name: apriori-tracer
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      # pyproject.toml lists the libraries. Its pygraphviz wheel holds Graphviz itself.
      - .
