"""MkDocs hooks. They add two kinds of page that the site needs and the Markdown files do not.

One is a page of docstrings for each section of reference/api.md. The other shows a file from outside docs/,
such as an example, which a page links to.
"""

import ast
import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parent.parent
API = "reference/api.md"
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)")
NAME = re.compile(r"`(\w+)`")
SHOWN = {".py", ".toml", ".json", ".ts", ".js", ".html", ".gd", ".cs"}
BUILT = {"node_modules", "public", "dist", "bin", "obj", "package-lock.json"}


def exports() -> dict[str, str]:
    """The dotted path of each public name."""
    stub = ast.parse((ROOT / "poker_ai" / "__init__.pyi").read_bytes())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    paths = {alias.name: f"poker_ai.{node.module}.{alias.name}" for node in imports for alias in node.names}
    return paths | {name: f"poker_ai.views.window.{name}" for name in ("TableView", "Skin", "Choice")}


def api_sections() -> dict[str, list[str]]:
    """The names in the first column of each section's table."""
    parts = re.split(r"(?m)^## (.*)\n", (ROOT / "docs" / API).read_text(encoding="utf-8"))
    return {
        title: NAME.findall(" ".join(re.findall(r"(?m)^\|(.*?)\|", text)))
        for title, text in zip(parts[1::2], parts[2::2], strict=True)
    }


def on_files(files: Files, config: MkDocsConfig) -> Files:
    def add(uri: str, text: str) -> None:
        files.append(File.generated(config, uri, content=text, inclusion=InclusionLevel.NOT_IN_NAV))

    pages = files.documentation_pages()
    linked = {_target(page.src_uri, link) for page in pages for link in LINK.findall(page.content_string)}
    for target in sorted(linked):
        if not target.startswith("docs/") and (ROOT / target).exists():
            add(_uri(target), _page_for(target))
    paths = exports()
    for title, names in api_sections().items():
        slug = re.sub(r"\W+", "-", title.lower())
        add(
            f"reference/api/{slug}.md", "\n\n".join([f"# {title}", *(f"::: {paths[name]}" for name in names)])
        )
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    here = page.file.src_uri
    if here.startswith("project/"):
        return markdown
    if here == API:
        paths = exports()
        markdown = NAME.sub(
            lambda name: f"[{name[0]}][{paths[name[1]]}]" if name[1] in paths else name[0], markdown
        )
    return LINK.sub(lambda link: _link(here, _target(here, link[1])), markdown)


def _target(uri: str, link: str) -> str:
    """Where a page's link leads, from the project's root."""
    return posixpath.normpath(posixpath.join("docs", posixpath.dirname(uri), link))


def _uri(target: str) -> str:
    return target[5:] if target.startswith("docs/") else f"project/{target.removesuffix('.md')}.md"


def _link(uri: str, target: str) -> str:
    return f"]({posixpath.relpath(_uri(target), posixpath.dirname(uri) or '.')}"


def _page_for(target: str) -> str:
    path = ROOT / target
    if path.suffix == ".md":  # the changelog, whose links are from the root
        return LINK.sub(lambda link: _link(_uri(target), link[1]), path.read_text(encoding="utf-8"))
    inside = [each for each in sorted(path.rglob("*")) if each.suffix in SHOWN]
    blocks = [f"# {target}"]
    for each in [each for each in inside if BUILT.isdisjoint(each.relative_to(path).parts)] or [path]:
        code = each.read_text(encoding="utf-8")
        blocks.append(
            f'````{each.suffix[1:] or "text"} title="{each.relative_to(ROOT).as_posix()}"\n{code}````'
        )
    return "\n\n".join(blocks)
