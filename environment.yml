# conda env create -f environment.yml && conda activate opinion-kit && pip install --no-deps --no-build-isolation .
name: opinion-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - altair>=6.0
  - anywidget>=0.9
  - charset-normalizer>=3.4
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - numba>=0.61
  - numpy>=2.0
  - pandas>=3.0
  - pyarrow>=21
  - python-calamine>=0.6
  - python-duckdb>=1.5
  - scikit-learn>=1.7
  - scipy>=1.15
  - snowballstemmer>=3.1  # Not pystemmer: conda-forge's is Snowball 2, whose stems differ from the stored ones.
  - tqdm>=4.67
  - typer>=0.16
  - vl-convert-python>=1.8
  - hatchling
  - pip
  - mypy
  - nbval>=0.11
  - openpyxl
  - pytest>=8
  - ruff
