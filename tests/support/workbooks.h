#pragma once

#include <QBuffer>
#include <quazip/quazip.h>
#include <quazip/quazipfile.h>

namespace prunescope::testing {

/// The parts of a workbook that differ from one to the next.
struct WorkbookXml {
    QByteArray sheet;
    QByteArray strings = "<sst/>";
    QByteArray styles = "<styleSheet/>";
    QByteArray book = R"(<workbook><sheets><sheet name="data" r:id="a"/></sheets></workbook>)";
    QByteArray links = R"(<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/one.xml"/>)"
                       R"(<Relationship Id="b" Type="x/sharedStrings" Target="texts.xml"/>)"
                       R"(<Relationship Id="c" Type="x/styles" Target="../xl/looks.xml"/></Relationships>)";
};

inline QByteArray zipped(const WorkbookXml& xml) {
    const QByteArray root =
        R"(<Relationships><Relationship Type="x/officeDocument" Target="xl/book.xml"/></Relationships>)";
    QBuffer buffer;
    QuaZip zip(&buffer);
    zip.open(QuaZip::mdCreate);
    for (const auto& [path, contents] : {std::pair{"_rels/.rels", root},
                                         {"xl/book.xml", xml.book},
                                         {"xl/_rels/book.xml.rels", xml.links},
                                         {"xl/texts.xml", xml.strings},
                                         {"xl/looks.xml", xml.styles},
                                         {"xl/one.xml", xml.sheet}}) {
        QuaZipFile file(&zip);
        file.open(QIODevice::WriteOnly, QuaZipNewInfo(path), nullptr, 0, Z_DEFLATED, 1);
        file.write(contents);
    }
    zip.close();
    return buffer.data();
}

} // namespace prunescope::testing
