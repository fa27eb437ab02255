#include "ui/base/banner.h"

#include "ui/base/widgets.h"

namespace prunescope::ui {

Banner::Banner(const char* name, const char* role)
    : row_(new QHBoxLayout(this)), message_(named(makeParagraph({}, ""), name)) {
    withRole(this, role);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    row_->setContentsMargins(10, 4, 8, 4);
    row_->addWidget(message_, 1);
    hide();
}

void Banner::offer(const QString& text, const char* name, const QString& help,
                   const std::function<void()>& action) {
    QPushButton* button = makeButton(text, name, help, "small");
    row_->addWidget(button, 0, Qt::AlignTop);
    connect(button, &QPushButton::clicked, this, [this, action] {
        hide();
        action ? action() : void();
    });
}

void Banner::add(QWidget* widget) {
    row_->addWidget(widget);
}

void Banner::say(const QString& text) {
    message_->setText(text);
    setVisible(!text.isEmpty());
}

} // namespace prunescope::ui
