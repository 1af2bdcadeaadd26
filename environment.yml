# The conda-forge route. A test holds this list equal to the one in pyproject.toml.
name: fairdrop
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - cvxpy>=1.6
  - gensim>=4.4
  - huggingface_hub>=0.30
  - ipywidgets>=8.1
  - ipython>=8.18
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - matplotlib-base>=3.9
  - mistune>=3.0
  - ml_dtypes>=0.5
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - nh3>=0.3
  - numba>=0.61
  - numpy>=2.0
  - pillow>=10
  - platformdirs>=4.0
  - psutil>=5.9
  - requests>=2.32
  - safetensors>=0.5
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.1
  - tokenizers>=0.21
  - tqdm>=4.66
  - urllib3>=2.0
  # For the tests
  - hypothesis>=6.100
  - jupytext>=1.16
  - msgpack-python>=1.0
  - nbval>=0.11
  - pandas>=2.2
  - pip>=24
  - pytest>=8.2
  - pytest-xdist>=3.6
  - pyyaml>=6.0
  - trustme>=1.1
  - pip:
      - -e .  # which brings the two libraries that confine the grader
