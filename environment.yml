# conda env create -f environment.yml && conda activate opinion-kit && pip install --no-deps --no-build-isolation .
name: opinion-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - altair>=6.3
  - anywidget>=0.11
  - charset-normalizer>=3.5
  - distributed
  - filelock>=3.15
  - ftfy>=6.3
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.6
  - numba>=0.68
  - numpy>=2.4
  - pandas>=3.0
  - pyarrow>=25
  - python-dateutil>=2.9
  - python-duckdb>=1.5.1
  - pytorch-cpu
  - pytz
  - scikit-learn>=1.9
  - scipy>=1.17
  - snowballstemmer>=3.1  # Not pystemmer: conda-forge's is Snowball 2, whose stems differ from the stored ones.
  - stanza>=1.11.1
  - tqdm>=4.70
  - typer>=0.27
  - vl-convert-python>=1.9
  - hatchling
  - pip
  - mypy
  - nbval>=0.11
  - openpyxl
  - pytest>=9.1
  - ruff
  - pip:
      - python-calamine>=0.12  # conda-forge's is older, and reads a cell of #NAME? as empty.
