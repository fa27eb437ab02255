#include "core/table/formats/workbook_part.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/table_limits.h"

#include <quazip/quazip.h>
#include <quazip/quazipfile.h>

namespace prunescope {

WorkbookArchive::WorkbookArchive(const Source& source)
    : device_(source.open()), zip_(std::make_unique<QuaZip>(device_.get())) {
    if (!zip_->open(QuaZip::mdUnzip)) {
        throw InputError("The workbook is damaged or cut off.");
    }
}

WorkbookArchive::~WorkbookArchive() = default;

bool WorkbookArchive::contains(const QString& path) {
    return !path.isEmpty() && zip_->setCurrentFile(path, QuaZip::csInsensitive);
}

WorkbookPart::WorkbookPart(WorkbookArchive& archive, QString path, Progress progress)
    : path_(std::move(path)), progress_(std::move(progress)),
      file_(std::make_unique<QuaZipFile>(archive.zip_.get())) {
    if (!archive.contains(path_) || !file_->open(QIODevice::ReadOnly)) {
        fail("is missing");
    }
    size_ = file_->usize();
    if (size_ < 0 || size_ > limits::unpackedBytes) {
        throw InputError("The workbook unpacks to more than the limit of " +
                         fixedText(limits::unpackedBytes / 1e9) + " GB, which holds about " +
                         countText(limits::cells, "cell") + ". Use a sample of its rows.");
    }
    xml_.setNamespaceProcessing(false);
}

WorkbookPart::~WorkbookPart() = default;

void WorkbookPart::fail(const QString& why) const {
    throw InputError("The workbook is damaged: its part " + quotedText(path_) + ' ' + why + '.');
}

void WorkbookPart::feed() {
    QByteArray bytes(1 << 16, Qt::Uninitialized);
    const qint64 count = file_->read(bytes.data(), bytes.size());
    if (count <= 0) {
        fail("is cut off");
    }
    fed_ += count;
    if (fed_ - tokenStart_ > limits::cellBytes) {
        fail("has a cell over " + fixedText(limits::cellBytes / 1e6) + " MB long");
    }
    progress_.reach(static_cast<double>(fed_) / static_cast<double>(size_));
    xml_.addData(bytes.first(count));
}

bool WorkbookPart::next() {
    constexpr int deepest = 100;
    while (xml_.readNext() == QXmlStreamReader::Invalid) {
        if (xml_.error() != QXmlStreamReader::PrematureEndOfDocumentError) {
            fail("is not valid XML");
        }
        feed();
    }
    depth_ += static_cast<int>(xml_.isStartElement()) - static_cast<int>(xml_.isEndElement());
    if (xml_.isDTD() || depth_ > deepest) {
        fail("is not spreadsheet XML");
    }
    tokenStart_ = xml_.isCharacters() ? tokenStart_ : fed_;
    if (depth_ > 0 || !xml_.isEndElement()) {
        return true;
    }
    file_->skip(limits::cellBytes); // the checksum is compared only when everything has been read
    file_->close();
    if (file_->getZipError() != UNZ_OK) {
        fail("does not match its checksum");
    }
    return false;
}

bool WorkbookPart::isCalled(QStringView qualified, QStringView name) {
    return qualified.endsWith(name) &&
           (qualified.size() == name.size() || qualified[qualified.size() - name.size() - 1] == ':');
}

QString WorkbookPart::attribute(QStringView name) const {
    for (const QXmlStreamAttribute& each : xml_.attributes()) {
        if (isCalled(each.qualifiedName(), name)) {
            return each.value().toString();
        }
    }
    return {};
}

QString WorkbookPart::text(QStringView within) {
    const int outside = depth_ - 1;
    QString all;
    bool isWanted = within.isEmpty();
    bool isPhonetic = false;
    while (depth_ > outside) {
        if (!next()) {
            fail("is not spreadsheet XML");
        }
        if (xml_.isCharacters() && isWanted && !isPhonetic) {
            all += xml_.text();
        } else if (!within.isEmpty() && !xml_.isCharacters()) {
            isWanted = opens(within);
            isPhonetic = opens(u"rPh") || (isPhonetic && !closes(u"rPh"));
        }
        if (all.size() > limits::cellBytes) {
            fail("has a cell that is too long");
        }
    }
    return all;
}

} // namespace prunescope
