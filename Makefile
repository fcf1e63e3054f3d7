PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: book serve test lint pdf handouts outputs diff benchmark peers pins clean

# Notebooks and tests run side by side, so each gets one thread.
book test outputs: export OMP_NUM_THREADS = 1

book: .venv/installed node_modules _wheels
	$(BIN)/jupyter-book build . -W -n --keep-going
	@echo "The book is at $(CURDIR)/_build/html/index.html"
	@echo "To run the exercises' Python in its pages, open it with: make serve"

serve: book
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

test: .venv/installed node_modules
	$(BIN)/pytest --nbval -n auto --maxprocesses 4 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

pdf: export BOOK_PDF = 1
pdf: book
	$(BIN)/python -m _tools.pdf

handouts: .venv/installed
	$(BIN)/python -m _tools.handouts

# Stores new outputs in every notebook, or in those named: make outputs NB=chapters/02-entropy.ipynb
outputs: .venv/installed
	$(BIN)/python -m _tools.refresh $(NB)

# What has changed since the last commit, without the notebooks' outputs.
diff:
	git -c diff.notebook.textconv="$(PYTHON) _tools/source.py" diff HEAD

benchmark: peers
	$(BIN)/python -m benchmarks

peers: .venv/installed
	$(BIN)/python -m pip install --quiet -r requirements.txt -e ".[peers]"

# Needs uv. It moves each pin to the latest release that pyproject.toml allows.
pins:
	uv pip compile pyproject.toml --extra course --extra book --extra test --universal --upgrade \
		--python-version 3.14 --fork-strategy fewest --prerelease disallow \
		--no-header --no-annotate -q -o requirements.txt
	echo "-e ." >> requirements.txt

clean:
	rm -rf _build

.venv/installed: requirements.txt pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -c "import sys; sys.exit(sys.version_info < (3, 14) and 'The book needs Python 3.14 or later. Delete .venv, then: make PYTHON=python3.14')"
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

# NumPy and the rest, built for the Python that runs in the page.
_wheels: _tools/page/wheels.txt | .venv/installed
	rm -rf $@ $@.partial
	$(BIN)/python -m pip download --quiet -r $< --dest $@.partial --no-deps --only-binary :all: \
		--python-version 3.14 --platform pyemscripten_2026_0_wasm32
	mv $@.partial $@

# Without npm the book still builds, and says that it takes MathJax from a CDN.
node_modules: package-lock.json
	if command -v npm >/dev/null; then npm ci --no-audit --no-fund && touch $@; fi
