#include "core/analyse/verdict.h"
#include "core/base/random.h"
#include "core/examples/synthetic.h"
#include "core/table/csv_writer.h"
#include "tests/support/checks.h"
#include "tests/ui/driver.h"
#include "ui/help/model_card.h"
#include "ui/output/figure_files.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMessageBox>
#include <QSpinBox>
#include <QTemporaryDir>

using namespace prunescope;
using namespace prunescope::ui;
using testing::Driver;

namespace {

/// A user with no plan and no patience. The actions are seeded; where they find the worker is not.
class Monkey : public Driver {
public:
    Monkey(Random& random, const QDir& folder) : random_(random), folder_(folder) {}

    void act() {
        const std::vector<std::pair<int, std::function<void()>>> actions{
            {12, [this] { press("train"); }},
            {22, [this] { pressAny(); }},
            {8, [this] { workspace.rewind(below(workspace.branch().history().records().size() + 1)); }},
            {8, [this] { pointAtAPlot(); }},
            {4, [this] { workspace.select({.unit = below(12)}); }},
            {5,
             [this] {
                 workspace.tryEdit({static_cast<Edit::Kind>(below(7)), workspace.selection().unit.value_or(0),
                                    1 + below(3)});
             }},
            {5, [this] { changeAList(); }},
            {2, [this] { find<QComboBox>("method").setCurrentIndex(below(2)); }},
            {2, [this] { find<QSpinBox>(below(2) == 0 ? "hidden" : "sources").setValue(1 + below(9)); }},
            {1, [this] { find<QCheckBox>("prune").toggle(); }},
            {2, [this] { workspace.open(smallTable().made()); }},
            {1, [this] { window.files().open(folder_.filePath("table.csv")); }},
            {2, [this] { window.files().keeper().save(folder_.filePath("run.prunescope")); }},
            {2, [this] { window.files().open(folder_.filePath("run.prunescope")); }},
            {1, [this] { window.files().keeper().apply(folder_.filePath("table.csv")); }},
            {1, [this] { window.files().autosave().keep(); }},
            {2, [this] { window.director().enlarge(window.director().plots().value(below(30))); }},
            {1, [this] { exportAPlot(); }},
            {1,
             [this] {
                 below(3) == 0 ? window.presenter().toggle()
                               : window.resize(1180 + below(800), 620 + below(500));
             }},
            {1,
             [this] {
                 below(3) == 0 ? window.player().start(builtInLessons()[below(7)]) : window.player().leave();
             }},
            {3, [this] { window.player().next(); }},
            {14, [] { QTest::qWait(8); }},
        };
        int lot = below(100);
        std::ranges::find_if(actions, [&](const auto& action) {
            return (lot -= action.first) < 0;
        })->second();
        settle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (auto* dialog = window.findChild<QDialog*>(); dialog != nullptr && below(4) == 0) {
            auto* open = dialog->findChild<QPushButton*>("acceptImport");
            open != nullptr && open->isEnabled() ? open->click() : dialog->reject();
        }
    }

    /// What is wrong with what it shows; empty if nothing is.
    QString fault() {
        const Frame* frame = workspace.frame();
        if (frame == nullptr) {
            return {};
        }
        const Verdict verdict = verdictOn(*frame);
        if (text("answer") != verdict.answer && text("answer") != verdict.drivers) {
            return "the headline is stale: " + text("answer");
        }
        if (workspace.past().now() != frame->record ||
            frame->record.method != workspace.branch().settings().method ||
            frame->noise.size() != workspace.table().withRole(Role::Used).size()) {
            return "the frame is of another run";
        }
        const auto lines = layers("cost", &Line::colour, theme().text);
        const bool isFollowing = plot("cost").isVisible() && !plot("cost").isZoomed();
        return isFollowing &&
                       lines.back().points.back() != QPointF(frame->record.iteration, frame->record.cost)
                   ? "the cost plot is stale"
                   : "";
    }

private:
    int below(auto count) { return static_cast<int>(random_.uniform() * static_cast<double>(count)); }

    template <typename Widget>
    Widget* anyVisible() {
        QList<Widget*> all = window.findChildren<Widget*>();
        all.removeIf([this](const Widget* each) {
            return !each->isVisible() || !each->isEnabled() || each->window() != &window;
        });
        return all.value(below(all.size()));
    }

    void press(const QString& name) const { find<QPushButton>(name).click(); }

    void pressAny() {
        // A menu would wait for a choice.
        if (auto* button = anyVisible<QPushButton>();
            button != nullptr && button->menu() == nullptr && button->objectName() != "panelMenu") {
            button->click();
        }
    }

    void changeAList() {
        if (auto* box = anyVisible<QComboBox>()) {
            box->setCurrentIndex(below(box->count()));
            emit box->activated(box->currentIndex());
        }
    }

    void pointAtAPlot() {
        if (auto* view = anyVisible<Plot>()) {
            const QPoint place(below(view->width()), below(view->height()));
            constexpr std::array keys{Qt::Key_Plus, Qt::Key_Minus, Qt::Key_Left,
                                      Qt::Key_Up,   Qt::Key_Down,  Qt::Key_0};
            below(2) == 0 ? QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, place)
                          : QTest::keyClick(view, keys.at(below(keys.size())));
        }
    }

    void exportAPlot() {
        if (Exportable* view = window.director().plots().value(below(30));
            view != nullptr && workspace.frame() != nullptr) {
            figureImage(*view, {{400, 300}, 1});
            view->numbers();
        }
    }

    Example smallTable() {
        const SyntheticKind& kind = syntheticKinds()[below(syntheticKinds().size())];
        return exampleOf(kind, {.rows = 20 + below(100),
                                .columns = 3 + below(6),
                                .sources = 2,
                                .units = 3,
                                .side = 3,
                                .gaps = 0.1 * below(2)});
    }

    Random& random_;
    QDir folder_;
};

} // namespace

class StressTest : public QObject {
    Q_OBJECT

private slots:
    void thousandsOfRandomActionsLeaveItWholeAndFresh() {
        const QTemporaryDir folder;
        writeTable(makeTeacher({.rows = 80, .columns = 5, .gaps = 0.05}).table, folder.filePath("table.csv"));
        Random random(qEnvironmentVariableIntValue("PRUNESCOPE_STRESS_SEED"));
        for (int sitting = 0; sitting < 10; ++sitting) {
            Monkey monkey(random, folder.path());
            monkey.workspace.setPace(static_cast<Pace>(1 + sitting % 2));
            for (int action = 0; action < 300; ++action) {
                monkey.act();
                QVERIFY2(
                    monkey.fault().isEmpty(),
                    qPrintable(QString("sitting %1, action %2: ").arg(sitting).arg(action) + monkey.fault()));
            }
            if (!monkey.window.close()) {
                monkey.find<QMessageBox>().button(QMessageBox::Discard)->click();
                Driver::waitUntil([&] { return !monkey.window.isVisible(); });
            }
        }
    }
};

QTEST_MAIN(StressTest)
#include "stress_test.moc"
