#include "core/table/formats/workbook.h"

#include "core/table/cell_value.h"
#include "core/table/formats/sheets.h"
#include "core/table/formats/workbook_part.h"
#include "core/table/formats/workbook_styles.h"
#include "core/table/table_limits.h"

#include <QDir>
#include <QFileInfo>

namespace prunescope {
namespace {

struct Link {
    QString id;
    QString type;
    QString path;
};

/// The parts that a part refers to. The archive's own are those of "".
std::vector<Link> linksOf(WorkbookArchive& archive, const QString& part) {
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    const QString list = folder + "_rels/" + part.mid(folder.size()) + ".rels";
    std::vector<Link> links;
    if (archive.contains(list)) {
        for (WorkbookPart xml(archive, list); xml.next() && links.size() < 100'000;) {
            if (xml.opens(u"Relationship")) {
                const QString target = xml.attribute(u"Target");
                links.push_back({xml.attribute(u"Id"), xml.attribute(u"Type").section('/', -1),
                                 QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)});
            }
        }
    }
    return links;
}

QString pathOfType(const std::vector<Link>& links, const QString& type) {
    const auto link = std::ranges::find(links, type, &Link::type);
    return link == links.end() ? QString() : link->path;
}

struct Place {
    Index row = 0;    ///< from 1
    Index column = 0; ///< from 1
};

/// Of a reference such as "AB12". What it lacks is 0.
Place placeOf(QStringView reference) {
    Place place;
    Index letters = 0;
    for (; letters < std::min<Index>(4, reference.size()) && reference[letters] >= 'A' &&
           reference[letters] <= 'Z';
         ++letters) {
        place.column = 26 * place.column + reference[letters].unicode() - 'A' + 1;
    }
    place.row = reference.mid(letters).toInt();
    return place;
}

/// What a sheet's text no longer shows.
struct SheetTally {
    Index numbers = 0;
    Index bareFormulas = 0;
    Index formulas = 0;
    Index zeroFormulas = 0;
    std::vector<std::optional<bool>> isPercent{}; ///< each column's first number
    Index mixedLine = 0;

    void addNumber(Place place, Look look, bool isFormula, bool isZero) {
        ++numbers;
        formulas += isFormula ? 1 : 0;
        zeroFormulas += isFormula && isZero ? 1 : 0;
        isPercent.resize(std::max(std::ssize(isPercent), place.column + 1));
        std::optional<bool>& first = isPercent[place.column];
        if (!isZero && mixedLine == 0 &&
            std::exchange(first, look == Look::Percent) == (look != Look::Percent)) {
            mixedLine = place.row;
        }
    }

    QStringList notes() const {
        QStringList all;
        // Some libraries write 0 for a formula that they cannot calculate.
        if (const Index count = bareFormulas + (zeroFormulas == formulas && formulas > 2 ? formulas : 0);
            count > 0) {
            all << "The workbook has no value for " + countText(count, "formula") +
                       ". Open it in a spreadsheet program and save it again.";
        }
        if (mixedLine > 0) {
            all << QString("From line %1, a column is shown as percentages in only some rows. A cell shown "
                           "as 50% is read as 50, and one shown as 0.5 as 0.5.")
                       .arg(mixedLine);
        }
        return all;
    }
};

class Workbook {
public:
    explicit Workbook(const Source& source) : archive_(source) {
        const QString main = pathOfType(linksOf(archive_, {}), "officeDocument");
        if (!main.endsWith(".xml")) {
            throw InputError("This is a zip archive, but not an xlsx workbook. Save an ods or xlsb workbook "
                             "as xlsx, and unpack other archives first.");
        }
        links_ = linksOf(archive_, main);
        Index visible = 0;
        for (WorkbookPart xml(archive_, main); xml.next() && names_.size() < 10'000;) {
            if (xml.opens(u"workbookPr")) {
                countsFrom1904_ |= QStringList{"1", "true"}.contains(xml.attribute(u"date1904"));
            } else if (xml.opens(u"sheet")) {
                const auto link = std::ranges::find(links_, xml.attribute(u"id"), &Link::id);
                if (link != links_.end() && link->type == "worksheet") {
                    const Index place = xml.attribute(u"state").contains("idden") ? names_.size() : visible++;
                    names_.insert(place, xml.attribute(u"name"));
                    paths_.insert(place, link->path);
                }
            }
        }
        if (names_.empty()) {
            throw InputError("The file has no worksheet.");
        }
    }

    const QStringList& names() const { return names_; }

    Sheet read(const Dialect& dialect, const Progress& progress) {
        dialect_ = dialect;
        if (const QString path = pathOfType(links_, "styles"); archive_.contains(path)) {
            WorkbookPart styles(archive_, path, {progress.stop});
            looks_ = readLooks(styles);
        }
        if (const QString path = pathOfType(links_, "sharedStrings"); archive_.contains(path)) {
            readStrings(WorkbookPart(archive_, path, progress));
        }
        if (!dialect.sheet.isEmpty()) {
            return readSheet(placeOfSheet(names_, dialect.sheet, "sheet"), progress);
        }
        for (Index place = 0; names_.size() > 1 && place < names_.size(); ++place) {
            // Not a cover sheet, which may still have a date or a version on it.
            if (Sheet sheet = readSheet(place, progress); tally_.numbers >= 6) {
                return sheet;
            }
        }
        return readSheet(0, progress);
    }

private:
    void readStrings(WorkbookPart&& xml) {
        while (xml.next()) {
            if (xml.opens(u"si")) {
                strings_.add(xml.text(u"t").trimmed().toStdString());
            }
            if (strings_.size() > limits::cells || strings_.bytes() > limits::fileBytes) {
                throw InputError("The workbook holds more than " + fixedText(limits::fileBytes / 1e9) +
                                 " GB of text. Use a sample of its rows.");
            }
        }
    }

    Sheet readSheet(Index place, const Progress& progress) {
        Sheet sheet{names_[place]};
        tally_ = {};
        int line = 0;
        for (WorkbookPart xml(archive_, paths_[place], progress); xml.next();) {
            if (xml.opens(u"dimension")) {
                // Formatting alone can stretch it over the whole sheet, so it is believed only if the bytes
                // are there.
                const Place last = placeOf(xml.attribute(u"ref").section(':', -1));
                if (xml.unpackedBytes() > 15 * last.row * last.column) {
                    requireFits(last.row - 100, last.column);
                }
            } else if (xml.opens(u"row")) {
                line = std::max(std::min(line, std::numeric_limits<int>::max() - 2000) + 1,
                                std::min(xml.attribute(u"r").toInt(), 1 << 30));
                readRow(xml, line, sheet);
            }
        }
        sheet.notes = tally_.notes();
        return sheet;
    }

    void requireFits(Index down, Index across) const {
        dialect_.transpose ? limits::require(across, down) : limits::require(down, across);
    }

    void readRow(WorkbookPart& xml, int line, Sheet& sheet) {
        TextCells cells;
        for (Index column = 0; !xml.closes(u"row");) {
            if (!xml.next()) {
                xml.fail("is not spreadsheet XML");
            }
            if (!xml.opens(u"c")) {
                continue;
            }
            const Index stated = placeOf(xml.attribute(u"r")).column;
            if (stated > 0 && stated <= column) {
                xml.fail("has its cells out of order");
            }
            column = std::max(stated, column + 1);
            if (const std::string cell = readCell(xml, {line, column}); !cell.empty()) {
                sheet.width = std::max(sheet.width, column);
                requireFits(sheet.cells.rows() - 100, sheet.width); // some rows may be titles
                while (cells.size() + 1 < column) {
                    cells.add({});
                }
                cells.add(cell);
            }
            if (cells.bytes() > 100 * limits::cellBytes) {
                xml.fail("has a row that is too long");
            }
        }
        std::vector<std::string_view> views;
        if (!cells.empty()) {
            sheet.cells.add({line, cells.viewsIn(views)});
        }
    }

    std::string readCell(WorkbookPart& xml, Place place) {
        const QString type = xml.attribute(u"t");
        const Index style = xml.attribute(u"s").toInt();
        QString value;
        bool hasFormula = false;
        while (!xml.closes(u"c")) {
            if (!xml.next()) {
                xml.fail("is not spreadsheet XML");
            }
            hasFormula = hasFormula || xml.opens(u"f");
            if (xml.opens(u"v") || xml.opens(u"is")) {
                value = xml.text(xml.opens(u"v") ? u"" : u"t").trimmed();
            }
        }
        if (value.isEmpty()) {
            tally_.bareFormulas += hasFormula && type != "str" ? 1 : 0;
            return {};
        }
        if (type.isEmpty() || type == "n") {
            const Look look = style >= 0 && style < std::ssize(looks_) ? looks_[style] : Look::Number;
            tally_.addNumber(place, look, hasFormula, value == "0");
            return numberText(value, look).toStdString();
        }
        if (type == "b") {
            return value == "0" ? "FALSE" : "TRUE";
        }
        return textOf(xml, type, value, place);
    }

    std::string textOf(WorkbookPart& xml, const QString& type, const QString& value, Place place) {
        const Index shared = value.toLongLong();
        if (type == "s" && (shared < 0 || shared >= strings_.size())) {
            xml.fail("refers to a text that is not there");
        }
        std::string text = type == "s" ? std::string(strings_[shared]) : value.toStdString();
        // The stored numbers have no mark of their own, so unlike those in a text file they cannot settle it.
        if (!dialect_.decimal && text.contains(',') && parseNumber(text, ',') && parseNumber(text, '.')) {
            throw InputError(quotedText(toText(text)) + " on line " + QString::number(place.row) +
                             " is stored as text, and its comma could be a decimal mark or a thousands "
                             "separator. Choose the decimal mark (--decimal).");
        }
        tally_.numbers += looksLikeNumber(text) ? 1 : 0;
        return text;
    }

    QString numberText(QString value, Look look) const {
        if (look == Look::Date) {
            return dateText(value.toDouble(), countsFrom1904_);
        }
        if (look == Look::Percent) { // as it is shown, and saved as text
            value = QString::number(100 * value.toDouble(), 'g', 15);
        }
        return value.replace('.', dialect_.decimal.value_or('.'));
    }

    WorkbookArchive archive_;
    std::vector<Link> links_;
    QStringList names_;
    QStringList paths_;
    bool countsFrom1904_ = false;
    Dialect dialect_;
    std::vector<Look> looks_;
    TextCells strings_;
    SheetTally tally_; ///< of the sheet last read
};

} // namespace

QStringList workbookSheets(const Source& source) {
    return Workbook(source).names();
}

Sheet readWorkbook(const Source& source, const Dialect& dialect, const Progress& progress) {
    return Workbook(source).read(dialect, progress);
}

} // namespace prunescope
