"""Read the built pages, and list what a search can find."""

from collections.abc import Callable, Iterator
from typing import Any

import lxml.html
from lxml.html import HtmlElement

type Entry = dict[str, Any]


def of_class(*names: str) -> str:
    """An XPath condition."""
    return " or ".join(f"contains(concat(' ', @class, ' '), ' {name} ')" for name in names)


# A result leads to a place, and to one of its passages by number. landing.js counts them alike.
IS_PLACE = f"self::section[h1 or h2 or h3] or {of_class('exercise')} or self::dl[{of_class('py')}]"
PASSAGES = ".//*[self::p or self::pre or self::tr or self::dt][not(ancestor::form)]"
# Hints and solutions (il-reveal) are left out, so that no excerpt gives an answer away.
LEFT_OUT = of_class("il-reveal", "il-code", "il-tally", "output")
UNSEARCHED = f"ancestor::tr or ancestor::thead or ancestor-or-self::*[{LEFT_OUT}]"
CLUTTER = f"(.//a | .//span)[{of_class('headerlink', 'il-tick')}]"
GLOSSARY = "chapters/glossary.html"


def text(element: HtmlElement) -> str:
    r"""An element's words on one line. Formulas stay as TeX, between \( and \)."""
    if cells := element.findall("td"):
        return " · ".join(map(text, cells))
    return " ".join(element.text_content().split())


def passages(place: HtmlElement, heading: HtmlElement) -> Iterator[Entry]:
    """A place's own paragraphs, code and table rows."""
    for number, passage in enumerate(place.xpath(PASSAGES)):
        is_own = passage.xpath(f"ancestor::*[{IS_PLACE}][1]") == [place]
        if not is_own or passage is heading or passage.xpath(UNSEARCHED):
            continue
        words, bold = text(passage), [text(bold) for bold in passage.iter("strong")]
        if "admonition-title" in passage.classes:  # it names a theorem, so show how that begins
            opening = passage.xpath("(following-sibling::*/descendant-or-self::p)[1]")
            words, bold = ". ".join([words, *map(text, opening)]), [words]
        yield {"number": number, "code" if passage.tag == "pre" else "prose": words, "bold": bold}


def places(page: str, article: HtmlElement) -> Iterator[Entry]:
    """A page's sections, exercises and documented functions."""
    for place in article.xpath(f"(.//section | .//div | .//dl)[{IS_PLACE}]"):
        heading = next(place.iterchildren("h1", "h2", "h3", "p", "dt"))
        anchor = place.get("id") or heading.get("id")
        title = anchor if place.tag == "dl" else text(heading).rstrip(" ★")
        # What a reader may ask for exactly, as in "cross_entropy" or "Exercise 5.2".
        labels = {"dl": title.rpartition(".")[2], "div": title.partition(":")[0], "section": ""}
        if (page, anchor) != (GLOSSARY, "terms"):
            yield {
                "address": f"{page}#{anchor}",
                "page": text(article.find(".//h1")),
                "title": title,
                "label": labels[place.tag],
                "passages": list(passages(place, heading)),
            }


def terms(glossary: HtmlElement) -> Iterator[Entry]:
    """The glossary's rows: a linked term with its synonyms in italics, Chinese, and a meaning."""
    for row in glossary.xpath(".//section[@id='terms']//tr[td[1]//a]"):
        names = list(row[0].iter("a", "em"))
        yield {
            "address": f"chapters/{names[0].get('href')}",
            "english": [text(name) for name in names],
            "chinese": list(dict.fromkeys(row.xpath(".//*[@lang]/text()"))),
            "meaning": text(row[-1]),
        }


def entries(pages: dict[str, str], warn: Callable[[str], None]) -> dict[str, list[Entry]]:
    """All that can be found in these pages, which are given as HTML by address."""
    found: dict[str, list[Entry]] = {"places": [], "terms": []}
    for page, html in pages.items():
        article = lxml.html.document_fromstring(html).find(".//article")
        for clutter in article.xpath(CLUTTER):
            clutter.drop_tree()
        found["places"] += places(page, article)
        if page == GLOSSARY:
            found["terms"] += terms(article)
    addresses = {place["address"] for place in found["places"]}
    for term in [term for term in found["terms"] if term["address"] not in addresses]:
        warn(f"glossary: link {term['english'][0]!r} to a section")
        found["terms"].remove(term)
    return found
