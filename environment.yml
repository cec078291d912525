# conda env create -f environment.yml && conda activate opinion-kit && pip install --no-deps --no-build-isolation .
name: opinion-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - altair>=5.5
  - anywidget>=0.9.13
  - charset-normalizer>=3.4
  - distributed>=2024.11
  - filelock>=3.15
  - ftfy>=6.3
  - ipywidgets>=8.1.5
  - jinja2>=3.1.4
  - jupyterlab>=4.3
  - numba>=0.60
  - numpy>=2.0
  - pandas>=2.2.2
  - pyarrow>=18
  - python-dateutil>=2.9
  - python-duckdb>=1.5
  - pytorch-cpu
  - pytz>=2024.1
  - scikit-learn>=1.5
  - scipy>=1.13
  - snowballstemmer>=3.1  # Not pystemmer: conda-forge's is Snowball 2, whose stems differ from the stored ones.
  - stanza>=1.10.1
  - tqdm>=4.66
  - typer>=0.18
  - vl-convert-python>=1.7
  - hatchling
  - pip
  - mypy
  - nbval>=0.11
  - openpyxl>=3.1.5
  - pytest>=8.3
  - ruff
  - pip:
      - python-calamine>=0.12  # conda-forge's is older, and reads a cell of #NAME? as empty.
