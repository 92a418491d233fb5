project:
  type: website
  output-dir: _docs

format:
  html:
    theme: cosmo
    toc: true
    grid:
      body-width: 1150px

website:
  title: argmine
  search: true
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - index.ipynb
      - section: Guide
        contents:
          - guide/command_line.ipynb
          - guide/python.ipynb
          - guide/inputs.ipynb
          - guide/reading.ipynb
          - guide/correcting.ipynb
          - guide/outputs.ipynb
          - guide/corpora.ipynb
          - guide/training.ipynb
          - guide/reproduce.ipynb
          - guide/cluster.ipynb
      - section: Paper
        contents: paper/*.ipynb
      - section: Core
        contents: core/*.ipynb
      - section: Formats
        contents: formats/**/*.ipynb
      - section: Normalisation
        contents: normalization/*.ipynb
      - section: Encoding
        contents: encoding/*.ipynb
      - section: Evaluation
        contents: evaluation/*.ipynb
      - section: Models
        contents: models/**/*.ipynb
      - section: Views
        contents: views/**/*.ipynb
      - section: Research
        contents: research/**/*.ipynb
      - section: App
        contents: app/*.ipynb
      - section: Experiments
        contents: experiments/*.ipynb
