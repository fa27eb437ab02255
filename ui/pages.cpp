#include "ui/pages.h"

#include "core/base/text.h"
#include "ui/analysis/compare_page.h"
#include "ui/analysis/fit_page.h"
#include "ui/analysis/sources_page.h"
#include "ui/analysis/weights_page.h"
#include "ui/base/widgets.h"
#include "ui/panels/network_panel.h"
#include "ui/panels/plot_grid.h"
#include "ui/panels/units_table.h"

#include <QStackedLayout>

namespace prunescope::ui {

QWidget* makePages(Workspace& workspace, QStackedLayout* pages) {
    // They are in the order of PageId. Each is held by a widget of its own, so that even a page that is one
    // panel can lend it out to be enlarged.
    for (QWidget* page : std::initializer_list<QWidget*>{
             new PlotGrid(workspace), new UnitsTable(workspace), new WeightsPage(workspace),
             new NetworkPanel(workspace), new SourcesPage(workspace), new FitPage(workspace),
             new ComparePage(workspace)}) {
        auto* layout = new QVBoxLayout;
        layout->addWidget(page);
        pages->addWidget(holding(layout));
    }
    auto* card = asControl(withRole(new QFrame, "card"), "pages");
    auto* row = new QHBoxLayout(card);
    const QButtonGroup* tabs = addTabs(
        *row,
        {{"Plots", "pagePlots", "The units, the cost and the rows as the run goes on"},
         {"Units", "pageUnits", "A table of the hidden units"},
         {"Weights", "pageWeights", "The outgoing weights as pictures, and how the units share the columns"},
         {"Network", "pageNetwork", "The layers, and the weights between them"},
         {"Sources", "pageSources", "What each one means for the columns"},
         {"Fit", "pageFit", "How well each column and row is explained, beside PCA"},
         {"Compare", "pageCompare", "Runs side by side, and a sweep over the model’s size"}});
    // Two lines: the network above, and the data below.
    auto* lines = new QVBoxLayout;
    lines->setSpacing(2);
    QHBoxLayout* line = nullptr;
    for (QAbstractButton* tab : tabs->buttons()) {
        if (tabs->id(tab) % 4 == 0) {
            line = new QHBoxLayout;
            lines->addLayout(line);
        }
        row->removeWidget(tab);
        line->addWidget(tab);
    }
    row->setContentsMargins(3, 5, 3, 5);
    row->addLayout(lines);
    workspace.followMethod(card,
                           [tab = card->findChild<QPushButton*>("pageSources")](const MethodSpec& method) {
                               tab->setText(capitalised(method.source) + 's');
                           });
    QObject::connect(tabs, &QButtonGroup::idClicked, &workspace, &Workspace::showPage);
    QObject::connect(&workspace, &Workspace::pageChanged, card, [tabs, pages, &workspace] {
        pages->setCurrentIndex(workspace.page());
        tabs->button(pages->currentIndex())->setChecked(true);
    });
    return card;
}

} // namespace prunescope::ui
