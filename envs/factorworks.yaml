# What the jobs import, for `snakemake --sdm conda`. They take the package itself from the checkout.
channels:
  - conda-forge
dependencies:
  - python =3.12
  - numpy >=2.1,<3
  - scipy >=1.16,<2
  - pandas >=3.0,<4
  - matplotlib-base >=3.9,<4
  - pyarrow >=18
  - jinja2 >=3.1
  - requests >=2.32
  - pydantic >=2.9
  - pyyaml >=6
  - charset-normalizer >=3.4
  - py7zr >=1.0
  - python-calamine >=0.3
  - linearmodels >=6.1
