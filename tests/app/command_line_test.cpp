#include "tests/app/program.h"
#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>

using namespace prunescope;

class CommandLineTest : public QObject, testing::Program {
    Q_OBJECT

private slots:
    void initTestCase() {
        testing::writeFile(folder.filePath("birds.csv"), testing::readFile(":/examples/penguins.csv"));
        QCOMPARE(run("generate teacher --out known.csv"), 0);
        QCOMPARE(run("fit known.csv --out known --hidden 20 --sources 6 --method nfa"), 0);
        QCOMPARE(run("fit birds.csv --out birds --ignore year"), 0);
    }

    void generatesDataAndTruth() {
        QCOMPARE(
            run("generate teacher --out small.csv --rows 2000 --columns 3 --sources 2 --noise 0.5 --seed 4"),
            0);
        QCOMPARE(line("small.truth.csv", 0), "source_1,source_2,x1,x2,x3");
        std::vector<double> noise = csv("small.csv").columns.at(2).numbers;
        std::ranges::transform(noise, csv("small.truth.csv").columns.at(4).numbers, noise.begin(),
                               std::minus());
        COMPARE_NEAR(statisticsOf(noise).sd, 0.5, 0.03);
    }

    void fitsLococode() {
        QCOMPARE(run("generate bars --out bars.csv --seed 2"), 0);
        QCOMPARE(run("fit bars.csv --out bars --method LOCOCODE --image 5x5 --strength 0.46"), 0);
        QCOMPARE(json("bars/summary.json")["units_alive"], 10);
        QCOMPARE(csv("bars/sources.csv").columns.size(), 11);

        // The exported weights must give the exported codes and reconstruction.
        const QJsonDocument model = json("bars/model.json");
        QCOMPARE(model["method"], "lococode");
        const Table input = csv("bars.csv");
        const Table codes = csv("bars/sources.csv");
        double output = model["weights"]["c"][3].toDouble();
        for (int unit = 0, live = 0; unit < 25; ++unit) {
            double sum = model["weights"]["b"][unit].toDouble();
            for (int k = 0; k < 25; ++k) {
                sum += model["weights"]["U"][unit][k].toDouble() *
                       (input.columns[k].numbers[7] - model["columns"][k]["offset"].toDouble()) /
                       model["columns"][k]["scale"].toDouble();
            }
            const double code = 1 / (1 + std::exp(-sum));
            output += model["weights"]["W"][3][unit].toDouble() * code;
            if (model["alive"][unit].toBool()) {
                QCOMPARE(codes.columns[++live].name, QString("code_%1").arg(unit + 1));
                COMPARE_NEAR(codes.columns[live].numbers[7], code, 1e-5);
            }
        }
        COMPARE_NEAR(csv("bars/reconstruction.csv").columns[3].numbers[7],
                     model["columns"][3]["offset"].toDouble() +
                         model["columns"][3]["scale"].toDouble() * output,
                     1e-5);

        QCOMPARE(run("fit bars.csv --out forgot --strength 0.3"), 2);
        VERIFY_CONTAINS(process.readAllStandardError(), "--method lococode");
        QCOMPARE(run("fit bars.csv --out forgot --method lococode --strength nan"), 2);
    }

    void inspects() {
        QCOMPARE(run("inspect birds.csv"), 0);
        const QJsonDocument report = QJsonDocument::fromJson(process.readAllStandardOutput());
        QCOMPARE(report["rows"], 344);
        QCOMPARE(report["columns"][0]["role"], "label");
        const QJsonValue bill = report["columns"][2];
        QCOMPARE(bill["name"], "bill_length_mm");
        QCOMPARE(bill["role"], "used");
        QCOMPARE(bill["missing"], 2);
        COMPARE_NEAR(bill["mean"].toDouble(), 43.92, 0.005);
        COMPARE_NEAR(bill["sd"].toDouble(), 5.45, 0.005);
    }

    void readsStandardInput() {
        QCOMPARE(run("inspect birds.csv"), 0);
        const QByteArray fromFile = process.readAllStandardOutput();
        start("inspect -");
        process.write(testing::readFile(":/examples/penguins.csv"));
        process.closeWriteChannel();
        QCOMPARE(exitStatus(), 0);
        QCOMPARE(process.readAllStandardOutput(), fromFile);
    }

    void loggedColumnsAndDroppedRowsComeBackAsTheInputHasThem() {
        QCOMPARE(run("fit birds.csv --out logged --label year --log body_mass_g --drop-rows 1-2,5"), 0);
        VERIFY_CONTAINS(line("logged/sources.csv", 1), "3,Adelie");
        VERIFY_CONTAINS(line("logged/sources.csv", 3), "6,Adelie");
        const Table reconstruction = csv("logged/reconstruction.csv");
        QCOMPARE(reconstruction.rows, 341);
        COMPARE_NEAR(statisticsOf(reconstruction.columns.at(3).numbers).mean, 4202.0, 40.0);
        // Row 4 has no measurements, so it gets the median and the spread of all.
        COMPARE_NEAR(csv("logged/filled.csv").columns.at(5).numbers[1], 4050.0, 400.0);
        COMPARE_NEAR(csv("logged/filled_sd.csv").columns.at(3).numbers[1], 801.0, 250.0);
        COMPARE_NEAR(json("logged/model.json")["columns"][3]["offset"].toDouble(), std::log(4130), 0.01);
        QCOMPARE(json("logged/model.json")["columns"][3]["log_shift"], 0);
    }

    void scoresOnHeldOutCellsAndFillsOnlyRealGaps() {
        QCOMPARE(run("fit birds.csv --out held --label year --holdout 0.2"), 0);
        const QJsonDocument summary = json("held/summary.json");
        COMPARE_NEAR(summary["holdout_cells"].toDouble(), 0.2 * 4 * 342, 45.0);
        QVERIFY(summary["holdout_rmse"].toDouble() < summary["holdout_linear_rmse"].toDouble());
        QCOMPARE(line("held/filled.csv", 1), line("birds/filled.csv", 1));
        COMPARE_NEAR(csv("held/filled.csv").columns.at(5).numbers[3], 4202.0, 400.0);
        QCOMPARE(std::ranges::count(csv("held/filled_sd.csv").columns.at(3).numbers, 0), 342);
        QVERIFY(json("known/summary.json")["holdout_rmse"].isUndefined());
    }

    void theFilesAgreeOnTheAnswer() {
        const QJsonDocument summary = json("known/summary.json");
        QCOMPARE(summary["stop"], "converged");
        QCOMPARE(summary["units_alive"], 6);
        QCOMPARE(summary["sources_alive"], 3);
        QCOMPARE(summary["settings"]["hidden"], 20);
        COMPARE_NEAR(summary["sampled_cost"].toDouble(), summary["cost"].toDouble(), 0.005 * 12'000);

        QCOMPARE(line("known/sources.csv", 0),
                 "row,source_1,source_1_sd,source_2,source_2_sd,source_3,source_3_sd");
        QCOMPARE(std::ranges::count(csv("known/units.csv").columns.at(1).numbers, 1), 6);
        QCOMPARE(csv("known/units.csv").columns.at(3).missingCount(), 6);
        QCOMPARE(json("known/model.json")["alive"].toArray().toVariantList().count(true), 6);
        const Table history = csv("known/history.csv");
        QCOMPARE(history.rows, summary["iterations"].toInt() + 1);
        QVERIFY(history.columns.at(1).numbers.back() == summary["cost"].toDouble());
    }

    // What another tool would do with model.json: run the plain network on a row of sources.csv.
    void theModelReproducesTheReconstruction() {
        const QJsonDocument model = json("known/model.json");
        const auto mean = [&](const char* group) { return model["posterior"][group]["mean"]; };
        const Table sources = csv("known/sources.csv");
        const Table reconstruction = csv("known/reconstruction.csv");
        constexpr int row = 17;
        for (int k = 0; k < 12; ++k) {
            double output = mean("b")[k].toDouble();
            for (int j = 0; j < 20; ++j) {
                double input = mean("a")[j].toDouble();
                for (int i = 0; i < 3; ++i) {
                    input += mean("A")[j][i].toDouble() * sources.columns.at(1 + 2 * i).numbers[row];
                }
                output += mean("B")[k][j].toDouble() * std::tanh(input);
            }
            const QJsonValue column = model["columns"][k];
            COMPARE_NEAR(column["offset"].toDouble() + column["scale"].toDouble() * output,
                         reconstruction.columns[k].numbers[row], 0.02);
        }
    }

    void keepsRowsLabelsAndUnits() {
        VERIFY_CONTAINS(line("birds/sources.csv", 0), "row,species,island,sex,source_1,");
        VERIFY_CONTAINS(line("birds/sources.csv", 4), "4,Adelie,Torgersen,,");
        const Table reconstruction = csv("birds/reconstruction.csv");
        QCOMPARE(reconstruction.rows, 344);
        QCOMPARE(reconstruction.columns.at(3).name, "body_mass_g");
        QCOMPARE(reconstruction.columns.at(3).missingCount(), 0);
        COMPARE_NEAR(statisticsOf(reconstruction.columns.at(3).numbers).mean, 4202.0, 20.0);
    }

    void fillsOnlyTheGaps() {
        QCOMPARE(line("birds/filled.csv", 1), "Adelie,Torgersen,39.1,18.7,181,3750,male,2007");
        QCOMPARE(line("birds/filled_sd.csv", 1), "0,0,0,0");
        // Row 4 has no measurements, so all that is known of its mass is the spread of all penguins.
        COMPARE_NEAR(csv("birds/filled.csv").columns.at(5).numbers[3], 4202.0, 400.0);
        COMPARE_NEAR(csv("birds/filled_sd.csv").columns.at(3).numbers[3], 801.0, 250.0);
        QVERIFY(!QFile::exists(folder.filePath("known/filled.csv")));
    }

    void separatedSourcesAreRTimesTheModels() {
        QCOMPARE(run("fit known.csv --out apart --sources 5 --separate --restarts 2"), 0);
        QCOMPARE(json("apart/summary.json")["runs"].toArray().size(), 2);
        QCOMPARE(json("apart/summary.json")["sources_range"], QJsonArray({3, 3}));
        const QJsonDocument model = json("apart/model.json");
        const Table sources = csv("apart/sources.csv");
        for (int i = 0; i < 3; ++i) {
            double z = 0;
            for (int l = 0; l < 3; ++l) {
                z += model["separation"]["R"][i][l].toDouble() *
                     model["posterior"]["s"]["mean"][17][l].toDouble();
            }
            COMPARE_NEAR(z, sources.columns.at(1 + 2 * i).numbers[17], 1e-9);
        }
    }

    void formulasStayText() {
        testing::writeFile(folder.filePath("risky.csv"), "row,=a,b\n=1+1,1,5\n\"x,\"\"y\",4,2\n-3,2,9\n");
        QCOMPARE(run("fit risky.csv --out risky"), 0);
        QCOMPARE(line("risky/reconstruction.csv", 0), "'=a,b");
        VERIFY_CONTAINS(line("risky/sources.csv", 0), "row,row_label");
        VERIFY_CONTAINS(line("risky/sources.csv", 1), "1,'=1+1");
        VERIFY_CONTAINS(line("risky/sources.csv", 2), "2,\"x,\"\"y\"");
        VERIFY_CONTAINS(line("risky/sources.csv", 3), "3,-3");
    }

    void refuses_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no command") << "" << "Usage";
        QTest::newRow("no file") << "fit absent.csv --out x" << "absent.csv. No such file";
        QTest::newRow("a folder") << "inspect known" << "folder";
        QTest::newRow("one column") << "fit birds.csv --out x --columns year" << "fewer than two columns";
        QTest::newRow("no units") << "fit birds.csv --out x --hidden 0" << "--hidden";
        QTest::newRow("unknown kind") << "generate spiral --out x" << "spiral";
        QTest::newRow("earlier results") << "fit birds.csv --out known" << "--overwrite";
        QTest::newRow("an earlier table") << "generate noise --out birds.csv" << "--overwrite";
        QTest::newRow("the input itself")
            << "fit known/sources.csv --out known/. --overwrite" << "replace the input";
        QTest::newRow("a file as the folder") << "fit birds.csv --out known.csv" << "Cannot create";
    }

    void refuses() {
        const QFETCH(QString, arguments);
        const QFETCH(QString, cause);
        QCOMPARE(run(arguments), 2);
        const QString message = process.readAllStandardError();
        VERIFY_CONTAINS(message, cause);
        QVERIFY(!QFile::exists(folder.filePath("x")));
    }

    void stopsAtTheIterationLimit() {
        QCOMPARE(run("fit birds.csv --out short --max-iterations 7"), 0);
        QCOMPARE(json("short/summary.json")["stop"], "iteration-limit");
        QCOMPARE(json("short/summary.json")["iterations"], 7);
    }

    void anInterruptWritesTheResultsSoFarAndCanBeResumed() {
        QCOMPARE(run("generate teacher --out long.csv --rows 20000"), 0);
        const QString fit = "fit long.csv --hidden 8 --sources 4 --max-iterations 300 --out ";
        startUntil(fit + "long", "iteration 0");
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QCOMPARE(exitStatus(), 130);
        QCOMPARE(json("long/summary.json")["stop"], "interrupted");
        QCOMPARE(csv("long/sources.csv").rows, 20'000);

        QCOMPARE(run(fit + "long --resume --seed 5"), 2);
        QCOMPARE(run("fit known.csv --out long --resume"), 2);
        QCOMPARE(run("fit long/run.prunescope --out long --overwrite"), 2); // which is its input
        QCOMPARE(run("fit long/run.prunescope --out elsewhere"), 0);
        QCOMPARE(run(fit + "long --resume"), 0);
        QCOMPARE(run("fit long/run.prunescope --afresh --out unbroken"), 0);
        for (const char* name : {"long", "elsewhere"}) {
            QCOMPARE(testing::readFile(folder.filePath(name) + "/model.json"),
                     testing::readFile(folder.filePath("unbroken/model.json")));
        }
    }

    void appliesARunToItsOwnFilledTable() {
        QByteArray table = testing::readFile(folder.filePath("birds.csv"));
        testing::writeFile(folder.filePath("signed.csv"),
                           table.replace("bill_depth_mm", "-log10(p)").replace("body_mass_g", "@mass"));
        QCOMPARE(run("fit signed.csv --out signed --ignore year"), 0);
        VERIFY_CONTAINS(line("signed/filled.csv", 0), ",'-log10(p),");
        QCOMPARE(run("fit signed/filled.csv --out guarded --ignore year --log @mass"), 0);
        for (const char* arguments :
             {"signed/run.prunescope signed/filled.csv", "guarded/run.prunescope signed.csv"}) {
            QCOMPARE(run(QString("apply %1 --out matched --overwrite").arg(arguments)), 0);
            QVERIFY(!process.readAllStandardError().contains("lacks"));
            QCOMPARE(csv("matched/filled.csv").columns.at(3).numbers[0], 18.7);
        }
    }

    void appliesASavedRun() {
        testing::writeFile(folder.filePath("new.csv"),
                           "Body_Mass_g;tag;bill_length_mm;bill_depth_mm\n3750;=1+1;39,1;\n3000;b;59;13\n");
        QCOMPARE(run("apply birds/run.prunescope new.csv --out new"), 0);
        VERIFY_CONTAINS(process.readAllStandardError(), "lacks “flipper_length_mm”");
        QCOMPARE(line("new/scores.csv", 0), "row,score,unusual,worst_column,worst_column_2,worst_column_3");
        QCOMPARE(csv("new/scores.csv").columns[2].numbers, std::vector<double>({0, 1}));
        VERIFY_CONTAINS(line("new/sources.csv", 1), "1,'=1+1,");
        COMPARE_NEAR(csv("new/filled.csv").columns.at(4).numbers[0], 188.0, 8.0); // an Adélie's flipper
        QCOMPARE(run("apply birds/run.prunescope new.csv --out birds"), 2);
        QCOMPARE(run("apply new.csv new.csv --out other"), 2);
    }

    void thePrunedNetworkGivesTheReconstruction() {
        const QJsonDocument network = json("known/network.json");
        const Table sources = csv("known/sources.csv");
        QCOMPARE(network["units"].toArray().size(), 6);
        QCOMPARE(network["inputs"].toArray().size(), 3);
        double output = network["output_bias"][2].toDouble();
        for (int unit = 0; unit < 6; ++unit) {
            double input = network["hidden_bias"][unit].toDouble();
            for (int i = 0; i < 3; ++i) {
                input +=
                    network["hidden_weights"][unit][i].toDouble() * sources.columns[1 + 2 * i].numbers[5];
            }
            output += network["output_weights"][2][unit].toDouble() * std::tanh(input);
        }
        const QJsonValue column = network["columns"][2];
        COMPARE_NEAR(column["offset"].toDouble() + column["scale"].toDouble() * output,
                     csv("known/reconstruction.csv").columns[2].numbers[5], 0.02);
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
