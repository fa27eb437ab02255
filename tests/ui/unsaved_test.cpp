#include "core/examples/synthetic.h"
#include "core/table/csv_writer.h"
#include "core/table/curation.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"

#include <QMessageBox>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <fnmatch.h>

using namespace prunescope;
using namespace prunescope::ui;
using testing::Driver;

/// No run of the user's own data is dropped unasked, and no file is replaced unasked.
class UnsavedTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static QDir autosaves() {
        return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/autosave";
    }
    static QFileInfoList autosaved() { return autosaves().entryInfoList({"*.prunescope"}); }

    static void press(const Driver& user, QAbstractButton& button) {
        QTest::mouseClick(&button, Qt::LeftButton);
        Driver::waitUntil([&] { return user.window.findChild<QMessageBox*>() == nullptr; });
        Driver::settle();
    }

    static void answer(const Driver& user, QMessageBox::StandardButton button) {
        press(user, *user.find<QMessageBox>().button(button));
    }

    /// Returns the answer.
    QString train(Driver& user, const QString& name, int rows = 100) const {
        writeTable(makeTeacher({.rows = rows}).table, folder_.filePath(name));
        user.openFile(folder_.filePath(name));
        user.trainAtFullSpeed();
        return user.text("answer");
    }

    static void verifyClosingAsksAbout(Driver& user, const QString& tables) {
        QVERIFY(!user.window.close());
        const QMessageBox& box = user.find<QMessageBox>();
        VERIFY_CONTAINS(box.informativeText(), "work on " + tables + '.');
        QCOMPARE(box.defaultButton(), box.button(QMessageBox::Cancel));
        answer(user, QMessageBox::Cancel);
    }

    /// Through the menu, where the oldest is last.
    static void reopenOldest(Driver& user) {
        QMenu& menu = *user.find<QPushButton>("recent").menu();
        emit menu.aboutToShow();
        menu.findChild<QMenu*>()->actions().back()->trigger();
        user.waitForChores();
    }

private slots:
    void initTestCase() { qputenv("XDG_DATA_HOME", folder_.filePath("data").toUtf8()); }

    void closingAsksOnlyAboutUnsavedWork() {
        Driver user;
        QVERIFY(user.window.files().mayClose());
        user.trainAtFullSpeed();
        QVERIFY(!user.window.close());
        answer(user, QMessageBox::Cancel);
        QVERIFY(user.window.isVisible());

        user.window.close();
        answer(user, QMessageBox::Save);
        user.chooseInDialog(folder_.filePath("closing"), QDialogButtonBox::Save);
        Driver::waitUntil([&] { return !user.window.isVisible(); });
        QCOMPARE(readRunFile(folder_.filePath("closing.prunescope")).runs.front().frame().record.unitsInUse(),
                 6);
    }

    void aRunOutlivesWhateverReplacesIt_data() {
        QTest::addColumn<std::function<void(Driver&)>>("replace");
        const auto add = [](const char* name, const std::function<void(Driver&)>& replace) {
            QTest::newRow(name) << replace;
        };
        add("other tables", [](Driver& user) {
            user.openExample("Pure noise");
            user.trainAtFullSpeed();
            user.openExample("Helix");
        });
        add("another role", [](Driver& user) {
            Import import = user.workspace.import();
            import.options.choices.label = {"x1"};
            import.table = std::make_shared<const Table>(curate(*import.cells, import.options.choices));
            user.workspace.open(import);
        });
        add("two restarts", [](Driver& user) {
            user.click("paceSlow");
            for (int time = 0; time < 2; ++time) {
                user.workspace.restart();
                user.waitForIteration(2);
            }
        });
    }

    void aRunOutlivesWhateverReplacesIt() {
        QFETCH(const std::function<void(Driver&)>, replace);
        Driver user;
        const QString mine = train(user, "mine.csv");
        replace(user);
        verifyClosingAsksAbout(user, "“mine.csv”");
        reopenOldest(user);
        QCOMPARE(user.workspace.state(), Workspace::State::Finished);
        QCOMPARE(user.text("answer"), mine);
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
    }

    void savingOneRunDoesNotExcuseAnother() {
        Driver user;
        train(user, "data.csv", 100);
        train(user, "data.csv", 120);
        user.window.files().keeper().save(folder_.filePath("later.prunescope"));
        user.waitForChores();
        verifyClosingAsksAbout(user, "“data.csv”");
        reopenOldest(user);
        QCOMPARE(user.workspace.table().rows, 100);
        user.window.files().keeper().save(folder_.filePath("earlier.prunescope"));
        user.waitForChores();
        QVERIFY(user.window.close());
    }

    void examplesAreKeptButNotAskedAbout() {
        Driver user;
        user.openExample("Pure noise");
        user.trainAtFullSpeed();
        user.openExample("Helix");
        QCOMPARE(user.window.files().autosave().earlier().size(), 1);
        QVERIFY(user.window.close());
    }

    void aRunThatTheDiskRefusesIsKeptAndTriedAgain() {
        Driver user;
        const QString first = train(user, "first.csv");
        // A file in the folder's place fails every write, whoever the user is.
        QVERIFY(QDir().rename(autosaves().path(), folder_.filePath("aside")));
        testing::writeFile(autosaves().path(), "");
        user.window.files().autosave().keep();
        Driver::waitUntil([&] { return user.text("error").contains("autosave failed"); });
        train(user, "second.csv", 120);
        user.openExample("Helix");
        verifyClosingAsksAbout(user, "“first.csv”, “second.csv”");
        reopenOldest(user);
        QCOMPARE(user.text("answer"), first);

        QVERIFY(QFile::remove(autosaves().path()) &&
                QDir().rename(folder_.filePath("aside"), autosaves().path()));
        Driver::waitUntil([&] {
            user.window.files().autosave().keep(); // as its timer would
            return autosaved().size() == 2;
        });
    }

    void afterACrashEveryAutosaveIsOfferedByName() {
        QStringList answers;
        {
            Driver user;
            answers << train(user, "v1.2 first.csv") << train(user, "second.csv", 300);
            Driver::waitUntil([&] {
                user.window.files().autosave().keep();
                return autosaved().size() == 2;
            });
            QVERIFY(Driver().text("recovery").isEmpty()); // its window is alive
            // A crash would leave them, with no process to hold their lock.
            for (const QFileInfo& file : autosaved()) {
                QFile::copy(file.filePath(), autosaves().filePath("crashed." + file.completeSuffix()));
            }
        }
        QCOMPARE(autosaves().entryList(QDir::Files).size(), 2);
        Driver user;
        VERIFY_CONTAINS(user.text("recovery"), "“v1.2 first.csv”");
        VERIFY_CONTAINS(user.text("recovery"), "“second.csv”");
        user.click("recover");
        user.waitForChores();
        QVERIFY(answers.removeOne(user.text("answer")));
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
        reopenOldest(user);
        QCOMPARE(answers, {user.text("answer")});
    }

    void aFileThatHasChangedIsNotReplacedUnasked() {
        const QString path = folder_.filePath("shared.prunescope");
        Driver user;
        train(user, "mine.csv");
        user.window.files().keeper().save(path);
        user.waitForChores();
        user.window.files().save(); // nobody else has touched it
        QVERIFY(user.window.findChild<QMessageBox*>() == nullptr);
        user.waitForChores();

        testing::writeFile(path, "a colleague's");
        user.window.files().save();
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "“shared.prunescope” has been changed");
        answer(user, QMessageBox::Cancel);
        QCOMPARE(testing::readFile(path), "a colleague's");
        user.window.files().save();
        press(user, user.find<QPushButton>("replaceFile"));
        user.waitForChores();
        QCOMPARE(readRunFile(path).data.table->name, "mine.csv");
    }

    void aNameWithoutItsSuffixDoesNotReplaceUnasked() {
        const QString path = testing::writeFile(folder_.filePath("keep.prunescope"), "precious");
        Driver user;
        user.window.files().save();
        // A desktop's own dialog knows only of the name as it was typed.
        QVERIFY(user.find<QFileDialog>().defaultSuffix().isEmpty());
        user.chooseInDialog(folder_.filePath("keep"), QDialogButtonBox::Save);
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "“keep.prunescope” exists");
        press(user, user.find<QPushButton>("renameFile"));
        user.chooseInDialog(folder_.filePath("keep 1.5"), QDialogButtonBox::Save);
        user.waitForChores();
        QCOMPARE(testing::readFile(path), "precious");
        QVERIFY(QFile::exists(folder_.filePath("keep 1.5.prunescope")));
    }

    void theOpenDialogsPatternsMatchAnyLetterCase() {
        Driver user;
        user.window.files().chooseFile();
        const QStringList patterns =
            user.find<QFileDialog>().nameFilters().front().section('(', 1).chopped(1).split(' ');
        const auto isShown = [&](const char* name) { // as GTK matches them
            return std::ranges::any_of(
                patterns, [&](const QString& pattern) { return fnmatch(qPrintable(pattern), name, 0) == 0; });
        };
        QVERIFY(isShown("DATA.CSV") && isShown("Book.Xlsx") && isShown("a.prunescope") &&
                !isShown("notes.doc"));
    }
};

QTEST_MAIN(UnsavedTest)
#include "unsaved_test.moc"
