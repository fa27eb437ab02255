#include "ui/output/figure_dialog.h"

#include "core/base/text.h"
#include "core/table/csv_writer.h"
#include "ui/base/widgets.h"
#include "ui/charts/axis.h"
#include "ui/output/file_dialogs.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QSettings>
#include <QSpinBox>

namespace prunescope::ui {
namespace {

QSpinBox* addNumber(QHBoxLayout& row, const QString& label, const char* name, Range range, int usual,
                    const QString& unit) {
    auto* box = named(new QSpinBox, name);
    box->setRange(static_cast<int>(range.low), static_cast<int>(range.high));
    box->setSingleStep(50);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    box->setAccessibleName(label);
    box->setValue(QSettings().value(name, usual).toInt());
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [name](int value) { QSettings().setValue(name, value); });
    row.addWidget(makeLabel(label));
    row.addWidget(box);
    row.addSpacing(8);
    return box;
}

} // namespace

FigureDialog::FigureDialog(Exportable& view, Workspace& workspace, Keeper& keeper)
    : QDialog(view.window()), view_(view), workspace_(workspace), keeper_(keeper),
      dark_(new QCheckBox("Dark")), picture_(new QLabel), remark_(makeLabel({}, "quiet")) {
    setWindowTitle("Save the plot");
    setAttribute(Qt::WA_DeleteOnClose);
    const FigureStyle usual;
    auto* sizes = new QHBoxLayout;
    width_ = addNumber(*sizes, "Width", "figureWidth", {400, 8000}, usual.pixels.width(), " px");
    height_ = addNumber(*sizes, "Height", "figureHeight", {300, 8000}, usual.pixels.height(), " px");
    zoom_ = addNumber(*sizes, "Type and lines", "figureZoom", {100, 800}, 200, "%");
    sizes->addWidget(dark_, 1);
    picture_->setFixedSize(720, 420);
    picture_->setAlignment(Qt::AlignCenter);

    auto* buttons = new QHBoxLayout;
    const auto add = [&](const QString& text, const char* name, const QString& help,
                         const std::function<void()>& action) {
        QPushButton* button = makeButton(text, name, help);
        button->setAutoDefault(false);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, action);
    };
    const auto saving = [this](const QString& suffix, std::optional<FigureFormat> format) {
        return [this, suffix, format] {
            const QString name = view_.title().remove('/').remove(':') + '.' + suffix;
            askWhereToSave(this, "Save the plot", name,
                           [this, format](const QString& path) { saveAs(path, format); });
        };
    };
    add("PNG…", "savePng", "As pixels", saving("png", FigureFormat::Png));
    add("SVG…", "saveSvg", "As shapes and text that can be edited", saving("svg", FigureFormat::Svg));
    add("PDF…", "savePdf", "As one page, for a paper", saving("pdf", FigureFormat::Pdf));
    add("Numbers as CSV…", "saveNumbers", "What is plotted, as a table", saving("csv", {}));
    add("Copy", "copyFigure", "To the clipboard, as pixels", [this] {
        if (workspace_.frame()) {
            QGuiApplication::clipboard()->setImage(figureImage(view_, style()));
            emit workspace_.noticed("The plot is on the clipboard.");
        }
        accept();
    });
    buttons->addStretch(1);
    add("Cancel", "cancelFigure", "Save nothing", [this] { reject(); });

    auto* column = new QVBoxLayout(this);
    column->addLayout(sizes);
    column->addWidget(picture_);
    column->addWidget(remark_);
    column->addLayout(buttons);
    for (const QSpinBox* box : {width_, height_, zoom_}) {
        connect(box, &QSpinBox::valueChanged, this, &FigureDialog::preview);
    }
    connect(dark_, &QCheckBox::toggled, this, &FigureDialog::preview);
    preview();
}

FigureStyle FigureDialog::style() const {
    return {{width_->value(), height_->value()},
            zoom_->value() / 100.0,
            dark_->isChecked() ? Scheme::Dark : Scheme::Light};
}

void FigureDialog::preview() {
    if (!workspace_.frame()) {
        return;
    }
    const QSizeF page = style().page();
    FigureStyle small = style();
    small.pixels.scale(picture_->size() * devicePixelRatioF(), Qt::KeepAspectRatio);
    small.zoom = small.pixels.width() / page.width();
    QPixmap pixmap = QPixmap::fromImage(figureImage(view_, small));
    pixmap.setDevicePixelRatio(devicePixelRatioF());
    picture_->setPixmap(pixmap);
    const auto centimetres = [](double pixels) { return fixedText(pixels * 2.54 / 96, 1); };
    remark_->setText("On paper it is " + centimetres(page.width()) + " × " + centimetres(page.height()) +
                     " cm.");
}

void FigureDialog::saveAs(const QString& path, std::optional<FigureFormat> format) {
    accept();
    if (!keeper_.mayWrite(path) || !workspace_.frame()) {
        return;
    }
    const QByteArray bytes = format ? figureBytes(view_, style(), *format) : QByteArray();
    keeper_.write(path,
                  [path, bytes, numbers = format ? Table() : view_.numbers()](const Progress& progress) {
                      bytes.isEmpty() ? writeTable(numbers, path, progress) : writeWhole(bytes, path);
                  });
}

} // namespace prunescope::ui
