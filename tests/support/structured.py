"""One short essay with a heading, emphasis, a quotation, a list and a footnote, in each format."""

from tests.support import samples

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def word(body, namespace=TRANSITIONAL, styles="", **others):
    """Only the main part, as if all the others were missing."""
    names = f'xmlns:w="{namespace}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    parts = {
        "word/document.xml": f'<w:document {names} xmlns:x="x"><w:body>{body}</w:body></w:document>',
        "word/styles.xml": f"<w:styles {names}>{styles}</w:styles>",
    } | {f"word/{part}.xml": f"<w:{part} {names}>{xml}</w:{part}>" for part, xml in others.items()}
    return samples.zipped({name: xml.encode() for name, xml in parts.items()})


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in content)}</w:p>"


def _docx():
    item = '<w:pPr><w:numPr><w:numId w:val="7"/></w:numPr></w:pPr>'
    body = [
        p('<w:pPr><w:pStyle w:val="Rubrik1"/></w:pPr>', "Sömn"),
        p(
            "Läs ",
            run("Ett öga", "<w:i/>"),
            run(" rött", '<w:rStyle w:val="Betoning"/>'),
            " ",
            run("nu", "<w:b/>"),
            '<w:r><w:footnoteReference w:id="5"/></w:r>',
            run(".", '<w:i w:val="0"/>'),
        ),
        p('<w:pPr><w:pStyle w:val="Citat"/></w:pPr>', "Sov mer."),
        p(item, "Ett"),
        p(item, "Två"),
        p(item),
    ]
    styles = (
        '<w:style w:styleId="Rubrik1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Citat"><w:name w:val="Quote"/></w:style>'
        '<w:style w:styleId="Betoning"><w:rPr><w:i/></w:rPr></w:style>'
    )
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="%1."/></w:lvl>'
        '</w:abstractNum><w:num w:numId="7"><w:abstractNumId w:val="0"/></w:num>'
    )
    notes = f'<w:footnote w:id="4">{p("Oanvänd")}</w:footnote>'
    notes += f'<w:footnote w:id="5">{p(" Ek")}{p("2020.")}</w:footnote>'
    return word("".join(body), styles=styles, numbering=numbering, footnotes=notes)


def _odt():
    body = (
        '</text:p><text:h>Sömn</text:h><text:p>Läs <text:span text:style-name="I">Ett öga rött</text:span> '
        '<text:span text:style-name="B">nu</text:span><text:note><text:note-citation>i</text:note-citation>'
        "<text:note-body><text:p>Ek 2020.</text:p></text:note-body></text:note>.</text:p>"
        '<text:p text:style-name="P">Sov mer.</text:p><text:list text:style-name="L"><text:list-item>'
        "<text:p>Ett</text:p></text:list-item><text:list-item><text:p>Två</text:p></text:list-item>"
        "</text:list><text:p>"
    )
    styles = (
        '<style:style style:name="I"><style:text-properties fo:font-style="italic"/>'
        '</style:style><style:style style:name="B"><style:text-properties fo:font-weight="bold"/>'
        '</style:style><style:style style:name="Quotations"/><style:style style:name="P" '
        'style:parent-style-name="Quotations"/><text:list-style style:name="L"><text:list-level-style-number '
        'text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style>'
    )
    return styled_odt(body, styles)


def styled_odt(body, styles):
    """`body` stands inside a paragraph."""
    parts = samples.unzipped(samples.odt(["__"]))
    parts["content.xml"] = parts["content.xml"].replace(b"__", body.encode())
    parts["styles.xml"] = parts["styles.xml"].replace(b"<office:styles>", f"<office:styles>{styles}".encode())
    return samples.zipped(parts)


def _html():
    html = (
        '<b style="font-weight:normal"><h2> Sömn </h2><p>Läs <i>Ett öga rött </i> <strong>nu</strong>'
        '<a class="sdfootnoteanc"><sup>1</sup></a>.</p><blockquote><p>Sov mer.</p></blockquote>'
        "<ol><li> Ett<li><p>Två</p></ol></b>"
        '<div id="sdfootnote1"><a class="sdfootnotesym">1</a>Ek 2020.</div>'
    )
    return html.encode()


def _rtf():
    return (
        rb"{\rtf1\ansi{\fonttbl\f0 Helvetica;}\f0\outlinelevel0 S\'f6mn\par\pard "
        rb"L\u228?s \i Ett \'f6ga r\'f6tt\i0  "
        rb"{\b nu}{\chftn}{\*\footnote\plain Ek 2020.}{\v Dold}.\par "
        rb'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt Sov mer.}}\par '
        rb"{\listtext 1.\tab}Ett\par {\listtext 2.\tab}Tv\'e5}"
    )


def documents():
    return {"a.docx": _docx(), "a.odt": _odt(), "a.html": _html(), "a.rtf": _rtf()}
