name: holoclust
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - pip
  - anywidget>=0.9
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - numpy>=2.0
  - openpyxl>=3.1
  - scipy>=1.13
  - toytree>=3.0.11
  - tqdm>=4.66
  - pip:
      - dendropy>=5.0
      - -e .
