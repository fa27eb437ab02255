#include "ui/base/theme.h"

#include <QApplication>
#include <QFont>
#include <QPalette>
#include <QRegularExpression>

namespace prunescope::ui {
namespace {

Scheme currentScheme = Scheme::Light;
double currentZoom = 1;

class Appearance : public QObject {
    Q_OBJECT

signals:
    void changed();
};

Appearance& appearance() {
    static Appearance only;
    return only;
}

const Theme& lightTheme() {
    static const Theme light{
        .window = 0xf3f4f6,
        .card = 0xffffff,
        .border = 0xd5d9e0,
        .grid = 0xeceef2,
        .shade = 0xeff1f4,
        .text = 0x1c2230,
        .quietText = 0x5d6676,
        .onAccent = 0xffffff,
        .accent = 0x2262b8,
        .off = 0x9aa2b0,
        .selected = 0xd96c06,
        .negative = 0xc2410c,
        .noticeFill = 0xe3edfa,
        .errorFill = 0xfbe4e0,
        .categories = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x222222},
        .ramp = {0x440154, 0x46307e, 0x38578c, 0x2a788e, 0x1f968b, 0x2fb47c, 0x6ccd5a, 0xc2df23}};
    return light;
}

const Theme& darkTheme() {
    static const Theme dark{
        .window = 0x14171c,
        .card = 0x1e222a,
        .border = 0x39404d,
        .grid = 0x2a2f39,
        .shade = 0x272c36,
        .text = 0xe7eaf0,
        .quietText = 0xa3acbb,
        .onAccent = 0x0d1420,
        .accent = 0x6aa9f4,
        .off = 0x6f7888,
        .selected = 0xf5a142,
        .negative = 0xf07f5a,
        .noticeFill = 0x1f3048,
        .errorFill = 0x4d2624,
        .categories = {0x56b4e9, 0xe69f00, 0x00b585, 0xcc79a7, 0xf0e442, 0xe5661a, 0xeeeeee},
        .ramp = {0x6a51b0, 0x4f6db8, 0x3589ab, 0x22a09b, 0x2fb47c, 0x6ccd5a, 0xb5de2b, 0xfde725}};
    return dark;
}

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.card, colours.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.off);
    }
    palette.setColor(QPalette::Base, colours.card);
    palette.setColor(QPalette::PlaceholderText, colours.off);
    palette.setColor(QPalette::AlternateBase, colours.shade);
    palette.setColor(QPalette::ToolTipBase, colours.card);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QString sheet = R"(
        *[role="card"] { background: @card; border: 1px solid @border; border-radius: 6px; }
        *[role="bar"] { background: @card; border-bottom: 1px solid @border; }
        *[role="inset"] { background: @card; border: none; }
        *[role="notice"] { background: @notice; border-radius: 6px; }
        QLabel[role="notice"], QLabel[role="error"] { padding: 6px 10px; }
        *[role="error"] { background: @error; border-radius: 6px; }
        QLabel[role="headline"] { font-size: 19px; font-weight: bold; }
        QLabel[role="title"] { font-size: 14px; font-weight: bold; }
        QLabel[role="quiet"] { color: @quiet; font-size: 12px; }
        QPushButton { background: @card; border: 1px solid @border; border-radius: 5px; padding: 6px 13px; outline: none; }
        QPushButton:hover { background: @shade; }
        QPushButton:pressed, QPushButton:checked { background: @notice; color: @accent; }
        QPushButton::menu-indicator { width: 0; }
        QPushButton[role="primary"] { background: @accent; border-color: @accent; color: @onAccent; font-weight: bold; }
        QPushButton[role="link"] { background: transparent; border-color: transparent; color: @accent; padding: 0 2px; }
        QPushButton[role="link"]:hover { border-color: @border; }
        QPushButton[role="tab"] { background: transparent; border-color: transparent; color: @quiet; padding: 1px 5px; }
        QPushButton[role="tab"]:hover { border-color: @border; }
        QPushButton[role="tab"]:checked { background: @notice; color: @accent; }
        QPushButton[role="flat"] { background: transparent; border-color: transparent; }
        QPushButton[role="flat"]:hover { background: @shade; }
        QPushButton[role="narrow"] { padding: 6px; }
        QPushButton[role="small"] { padding: 3px 9px; }
        QPushButton:focus { border-color: @text; }
        QPushButton:disabled { color: @off; }
        QPushButton[shy="true"]:!checked:!focus, QPushButton[role="link"]:disabled { color: transparent; }
        QPushButton[shy="true"][pointed="true"]:!checked:!focus, QPushButton[role="link"][pointed="true"]:disabled { color: @quiet; }
        QPushButton[role="primary"]:disabled { background: @shade; border-color: @border; color: @off; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QTableView::indicator:unchecked, QCheckBox::indicator:unchecked { border: 1px solid @off; width: 12px; height: 12px; }
        QSpinBox, QDoubleSpinBox, QComboBox, QDialog QLineEdit { min-height: 22px; }
        QTextBrowser[role="prose"] { background: @card; border: none; font-size: 15px; }
        QToolButton[role="card"] { padding: 4px; }
        QToolButton[role="card"]:hover, QToolButton[role="card"]:focus { border-color: @accent; }
        *[role="spotlight"] > *[role="inset"] { border-radius: 6px; padding: 8px; }
        QFrame[pointed="true"], QPushButton[pointed="true"], QAbstractSpinBox[pointed="true"] { border: 2px solid @selected; border-radius: 6px; }
        *[role="inset"][pointed="true"] { padding: 4px; }
        QToolTip { background: @card; color: @text; border: 1px solid @border; padding: 3px; }
    )";
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@card", colours.card},         {"@border", colours.border},     {"@shade", colours.shade},
        {"@text", colours.text},         {"@quiet", colours.quietText},   {"@accent", colours.accent},
        {"@onAccent", colours.onAccent}, {"@notice", colours.noticeFill}, {"@error", colours.errorFill},
        {"@off", colours.off},           {"@selected", colours.selected}};
    for (const auto& [name, colour] : names) {
        sheet.replace(name, colour.name());
    }
    static const QRegularExpression length(R"((\d+)px)");
    QString scaled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : length.globalMatch(sheet)) {
        scaled += sheet.mid(done, match.capturedStart() - done) +
                  QString::number(zoomed(match.captured(1).toInt()));
        done = match.capturedEnd(1);
    }
    return scaled + sheet.mid(done);
}

void restyle() {
    QFont font = QApplication::font();
    font.setPixelSize(zoomed(13));
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
    emit appearance().changed();
}

} // namespace

const Theme& theme() {
    return currentScheme == Scheme::Dark ? darkTheme() : lightTheme();
}

BorrowedScheme::BorrowedScheme(Scheme scheme) : before_(std::exchange(currentScheme, scheme)) {}

BorrowedScheme::~BorrowedScheme() {
    currentScheme = before_;
}

void applyScheme(Scheme scheme) {
    const bool isFirst = qApp->styleSheet().isEmpty();
    if (isFirst) {
        QApplication::setStyle("Fusion");
    }
    if (std::exchange(currentScheme, scheme) != scheme || isFirst) {
        restyle();
    }
}

void setZoom(double factor) {
    if (std::exchange(currentZoom, factor) != factor) {
        restyle();
    }
}

double zoom() {
    return currentZoom;
}

void followAppearance(const QObject* owner, const std::function<void()>& show) {
    QObject::connect(&appearance(), &Appearance::changed, owner, show);
    show();
}

} // namespace prunescope::ui

#include "theme.moc"
