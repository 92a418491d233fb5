VERSION := $(strip $(shell cat .python-version))
PYTHON ?= $(if $(shell command -v python$(VERSION)),python$(VERSION),python3)
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
INSTALL := "$(BIN)/python" -m pip install --quiet --constraint constraints.txt
NOTEBOOKS := "$(BIN)/python" -c 'from argmine_lib.research.notebooks import main; main()'
NBS ?= nbs
PINS := constraints.txt pyproject.toml
export PATH := $(BIN):$(PATH)

.PHONY: help python setup demo export outputs test lint lint-page lab docs read pins
.NOTPARALLEL:

help: ## List these commands
	@sed -n 's/^\([a-z-]*\):.*## /make \1	/p' Makefile | expand -t 16

setup: $(VENV)/.dev ## Install the library and all tools into .venv, at the pinned versions

demo: $(VENV)/.runtime ## Map the sample debate to a page
	"$(BIN)/argmine" analyze argmine_lib/samples/debate.txt --out argmine-out
	@echo "Open $(CURDIR)/argmine-out/debate.html in a browser."

export: setup ## Write argmine_lib from the notebooks
	"$(BIN)/nbdev-export"

outputs: export ## Run the notebooks and store their outputs; NBS="..." names some notebooks or folders
	$(NOTEBOOKS) --store $(NBS)

test: lint ## Run every check: style, types, the export, the notebooks with their stored outputs, and the tests
	$(NOTEBOOKS) $(NBS)
	"$(BIN)/pytest"

lint: setup lint-page ## Check only style, types and that argmine_lib is what the notebooks export
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	@fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT && \
	cp -R nbs pyproject.toml "$$fresh" && (cd "$$fresh" && "$(BIN)/nbdev-export") && \
	for module in $$({ find argmine_lib -name '*.py'; cd "$$fresh" && find argmine_lib -name '*.py'; } | sort -u); do \
	  test "$$module" = argmine_lib/_modidx.py || cmp -s "$$module" "$$fresh/$$module" || stale="$$stale $$module"; \
	done && \
	test -z "$$stale" || { echo "Not what the notebooks export:$$stale. Run 'make export', or delete a module that has no notebook."; exit 1; }

ifeq ($(shell command -v npm),)
lint-page:
	@echo "The page's script was not checked: that needs Node.js and npm."
else
lint-page: tests/node_modules/.installed ## Check the style and the types of the page's script and styles
	tests/node_modules/.bin/biome ci --error-on-warnings
	tests/node_modules/.bin/tsc
endif

lab: setup ## Open the notebooks in JupyterLab
	"$(BIN)/jupyter" lab nbs

# nbdev-docs is not used, because it would replace README.md with the index notebook.
docs: setup ## Build the notebooks into a site in _docs, and the paper into _docs/paper.pdf
	command -v quarto >/dev/null || $(INSTALL) quarto-cli || { echo "Install Quarto from quarto.org or conda-forge."; exit 1; }
	rm -rf _proc _docs
	"$(BIN)/nbdev-proc-nbs"
	"$(BIN)/python" -c 'from argmine_lib.research.site import make_pdf; make_pdf("nbs/paper", "_proc/paper.pdf")'
	cd _proc && quarto render --no-execute --quiet
	mv _proc/_docs _docs
	@echo "Run 'make read' to read the site. The paper is $(CURDIR)/_docs/paper.pdf."

# A browser lets the site's search load its index only from a server.
read: ## Serve the site that 'make docs' built, to this machine only
	@test -d _docs || { echo "Run 'make docs' first."; exit 1; }
	$(PYTHON) -m http.server 8000 --bind 127.0.0.1 --directory _docs

# A local version tag, such as torch's +cpu, names a build that most machines cannot find. Torch picks its own
# CUDA libraries, which differ from build to build.
pins: ## Pin the versions that are now in .venv
	"$(BIN)/python" -m pip check
	{ echo "# Written by 'make pins'."; \
	  "$(BIN)/python" -m pip list --format freeze --exclude-editable --exclude pip | sed -E 's/\+.*//; /^(nvidia|cuda)[-_]|^triton=/d'; } > constraints.txt

tests/node_modules/.installed: tests/package.json
	npm install --prefix tests --no-package-lock --no-audit --no-fund --engine-strict --ignore-scripts --loglevel error
	@touch $@

IS_RIGHT := -c 'import sys; sys.exit("%d.%d" % sys.version_info[:2] != "$(VERSION)")' 2>/dev/null

$(VENV)/pyvenv.cfg:
	@$(PYTHON) $(IS_RIGHT) || { echo "argmine needs Python $(VERSION), and $(PYTHON) is not that. Install it, or run: make PYTHON=/path/to/python$(VERSION)"; exit 1; }
	$(PYTHON) -m venv $(VENV)

python: $(VENV)/pyvenv.cfg
	@"$(BIN)/python" $(IS_RIGHT) || { echo "$(VENV) does not hold Python $(VERSION). Delete it and run make again."; exit 1; }

$(VENV)/.runtime: $(PINS) | python
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: $(PINS) | python
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.runtime
