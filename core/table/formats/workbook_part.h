#pragma once

#include "core/base/index.h"
#include "core/table/source.h"

#include <QXmlStreamReader>

class QuaZip;
class QuaZipFile;

namespace prunescope {

/// A workbook's zip archive. Failures throw InputError.
class WorkbookArchive {
public:
    explicit WorkbookArchive(const Source& source);
    ~WorkbookArchive();
    WorkbookArchive(const WorkbookArchive&) = delete;
    WorkbookArchive& operator=(const WorkbookArchive&) = delete;

    bool contains(const QString& path);

private:
    friend class WorkbookPart;

    std::unique_ptr<QIODevice> device_;
    std::unique_ptr<QuaZip> zip_;
};

/// One XML file in the archive, unpacked as it is read. Only one may be open at a time. Failures throw
/// InputError.
class WorkbookPart {
public:
    WorkbookPart(WorkbookArchive& archive, QString path, Progress progress = {});
    ~WorkbookPart();
    WorkbookPart(const WorkbookPart&) = delete;
    WorkbookPart& operator=(const WorkbookPart&) = delete;

    Index unpackedBytes() const { return size_; }

    /// Moves to the next token. Returns false at the end.
    bool next();
    /// Names are without any prefix.
    bool opens(QStringView name) const {
        return xml_.isStartElement() && isCalled(xml_.qualifiedName(), name);
    }
    bool closes(QStringView name) const {
        return xml_.isEndElement() && isCalled(xml_.qualifiedName(), name);
    }
    QString attribute(QStringView name) const;
    /// All the text up to the end of the element that has just opened, but for phonetic guides. With
    /// `within`, only that inside such elements.
    QString text(QStringView within = {});

    [[noreturn]] void fail(const QString& why) const;

private:
    static bool isCalled(QStringView qualified, QStringView name);
    void feed();

    QString path_;
    Progress progress_;
    std::unique_ptr<QuaZipFile> file_;
    Index size_ = 0;
    Index fed_ = 0;
    Index tokenStart_ = 0;
    int depth_ = 0;
    QXmlStreamReader xml_;
};

} // namespace prunescope
