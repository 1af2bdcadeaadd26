"""Sphinx's settings. tools/build_site.py puts the pages and the scripts beside a copy of this file."""

project = "fairdrop"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

myst_enable_extensions = ["attrs_block", "attrs_inline", "dollarmath"]
myst_dmath_double_inline = True  # or a $$ formula with no blank line around it is left as text
myst_heading_anchors = 3
suppress_warnings = ["misc.highlighting_failure"]

default_role = "code"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
strip_signature_backslash = True  # keeps the _ of coef_
napoleon_use_ivar = True
napoleon_use_rtype = False

html_theme = "furo"
html_title = project
html_favicon = "static/icon.svg"
html_static_path = ["static"]
html_css_files = ["player.css", "site.css", "work.css"]
html_js_files = [("player.js", {"defer": "defer"}), ("site.js", {"defer": "defer"})]
templates_path = ["templates"]
html_additional_pages = {"search": "search.html"}
html_copy_source = False
html_show_copyright = False
html_show_sphinx = False
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {f"color-brand-{use}": "#00684c" for use in ("primary", "content", "visited")},
    "dark_css_variables": {f"color-brand-{use}": "#5fd3ae" for use in ("primary", "content", "visited")},
}

mathjax_path = "mathjax/tex-svg-full.js"
mathjax3_config = {"options": {"enableMenu": False}}  # the menu would fetch more, some of it from other hosts

SPHINXS_SCRIPTS = ("documentation_options.js", "doctools.js", "sphinx_highlight.js")


def plain_bars(app, what, name, thing, options, lines):
    """In our docstrings |x| is an absolute value, and not one of Sphinx's substitutions."""
    lines[:] = [line if "`" in line or ">>>" in line else line.replace("|", r"\|") for line in lines]


def skip_foreign(app, what, name, thing, skip, options):
    """matplotlib and scikit-learn add methods to our classes, with their own projects' markup."""
    return name.endswith("_request") or getattr(thing, "__qualname__", "") == "Chart.set" or None


def drop_own_search(app):
    """Ours is in scripts/search.js."""
    app.builder.search = False


def choose_scripts(app, page, template, context, tree):
    """Sphinx's own scripts would take the / key from the editor, which only a page with exercises loads."""
    scripts = context.get("script_files", [])
    scripts[:] = [script for script in scripts if not str(script.filename).endswith(SPHINXS_SCRIPTS)]
    if 'id="chapter-data"' in context.get("body", ""):
        app.add_js_file("chapter.js", loading_method="defer")


def set_language(app, page, template, context, tree):
    """So that a browser picks Japanese forms of the kanji, and a screen reader a Japanese voice."""
    if page == "ja":
        context["body"] = f'<div lang="ja">{context["body"]}</div>'


def setup(app):
    app.connect("html-page-context", set_language)
    app.connect("builder-inited", drop_own_search)
    app.connect("html-page-context", choose_scripts)
    app.connect("autodoc-skip-member", skip_foreign)
    app.connect("autodoc-process-docstring", plain_bars)
