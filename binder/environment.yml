# Binder reads this file instead of ../environment.yml, and runs pip inside this folder.
name: holoclust
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - anywidget=0.11.0
  - ipywidgets=8.1.9
  - jupyterlab=4.6.4
  - matplotlib-base=3.11.2
  - numpy=2.5.4
  - openpyxl=3.1.5
  - scipy=1.18.1
  - toytree=3.0.11
  - tqdm=4.70.1
  - pip:
      - dendropy==5.1.3
      - -e ..
