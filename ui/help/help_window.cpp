#include "ui/help/help_window.h"

#include "ui/base/theme.h"
#include "ui/base/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace prunescope::ui {
namespace {

constexpr int pictureWidth = 720;

QString textOf(const QString& page) {
    QFile file(":/docs/" + page);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// As links spell a heading.
QString slugOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// Qt lays Markdown out with no air, and pictures at their full size.
void tidy(QTextDocument& document, double pixelRatio) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        format.setTopMargin(format.headingLevel() > 1 ? 18 : format.topMargin());
        const bool isPacked = QTextCursor(block).currentTable() != nullptr ||
                              format.hasProperty(QTextFormat::BlockCodeLanguage);
        format.setBottomMargin(isPacked ? 0 : 8);
        QTextCursor(block).setBlockFormat(format);
    }
    for (const QTextFormat& format : document.allFormats()) {
        if (const QString name = format.toImageFormat().name(); format.isImageFormat()) {
            QImage image = QImage(":/docs/" + name)
                               .scaledToWidth(qRound(pictureWidth * pixelRatio), Qt::SmoothTransformation);
            image.setDevicePixelRatio(pixelRatio);
            document.addResource(QTextDocument::ImageResource, name, image);
        }
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(theme().border);
            format.setCellPadding(4);
            format.setTopMargin(6);
            format.setBottomMargin(10);
            table->setFormat(format);
        }
    }
}

} // namespace

void HelpWindow::open(const QString& topic, QWidget& parent) {
    auto* window = parent.findChild<HelpWindow*>();
    window = window ? window : new HelpWindow(parent);
    window->show();
    window->activateWindow();
    window->go(topic);
}

QString HelpWindow::topicOf(const QWidget* widget) {
    for (; widget != nullptr; widget = widget->parentWidget()) {
        if (const QVariant topic = widget->property("help"); topic.isValid()) {
            return topic.toString();
        }
    }
    return "window.md";
}

HelpWindow::HelpWindow(QWidget& parent)
    : QDialog(&parent), pages_(new QListWidget),
      text_(named(withRole(new QTextBrowser, "prose"), "helpText")) {
    setWindowTitle("The prunescope manual");
    resize(QSize(1040, 800).boundedTo(parent.size() - QSize(60, 40)));
    for (const char* page :
         {"window", "lessons", "tables", "results", "inspecting", "keeping", "model", "lococode", "glossary",
          "shortcuts", "command-line", "installing", "benchmarks", "changes"}) {
        auto* item = new QListWidgetItem(textOf(page + QString(".md")).section('\n', 0, 0).mid(2), pages_);
        item->setData(Qt::UserRole, page + QString(".md"));
    }
    pages_->setAccessibleName("Pages");
    pages_->setSpacing(2);
    text_->setOpenLinks(false);
    text_->document()->setDocumentMargin(16);
    auto* search = new QLineEdit;
    search->setPlaceholderText("Find on this page");
    auto* side = new QVBoxLayout;
    side->addWidget(search);
    side->addWidget(pages_);
    auto* row = new QHBoxLayout(this);
    row->addLayout(side, 1);
    row->addWidget(text_, 4);

    connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        item ? load(item->data(Qt::UserRole).toString()) : void();
    });
    connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        link.isRelative() ? go(link.toString()) : QDesktopServices::openUrl(link);
    });
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, search,
            qOverload<>(&QWidget::setFocus));
    connect(search, &QLineEdit::returnPressed, this, [this, search] {
        if (!text_->find(search->text())) {
            text_->moveCursor(QTextCursor::Start);
            text_->find(search->text());
        }
    });
    followAppearance(this, [this] { load(page_); });
    pages_->setFocus();
}

void HelpWindow::load(const QString& page) {
    page_ = page;
    text_->setMarkdown(textOf(page));
    tidy(*text_->document(), devicePixelRatioF());
}

bool HelpWindow::go(const QString& topic) {
    const QString page = topic.startsWith('#') ? page_ : topic.section('#', 0, 0);
    const QSignalBlocker quiet(pages_);
    pages_->setCurrentIndex(
        pages_->model()->match(pages_->model()->index(0, 0), Qt::UserRole, page).value(0));
    load(page);
    const QString heading = topic.section('#', 1);
    for (QTextBlock block = text_->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            (heading.isEmpty() || slugOf(block.text()) == heading)) {
            const QAbstractTextDocumentLayout& layout = *text_->document()->documentLayout();
            layout.documentSize(); // which finishes the layout, and so the scroll bar's range
            text_->verticalScrollBar()->setValue(qRound(layout.blockBoundingRect(block).top()) - 16);
            return true;
        }
    }
    return false;
}

} // namespace prunescope::ui
