project:
  type: website
  output-dir: _docs
  resources: paper.pdf

format:
  html:
    theme: [cosmo, site.scss]
    toc: true
    html-math-method: mathml
    code-overflow: wrap
    grid:
      body-width: 1000px
      sidebar-width: 230px
      margin-width: 170px

website:
  title: argmine
  search: true
  page-navigation: true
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
          - guide/experiments.ipynb
          - guide/reproduce.ipynb
          - guide/cluster.ipynb
      - section: Paper
        contents: paper/*.ipynb
      - text: The paper as a PDF
        href: paper.pdf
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
