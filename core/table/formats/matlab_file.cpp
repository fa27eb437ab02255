#include "core/table/formats/matlab_file.h"

#include "core/table/formats/number_matrix.h"
#include "core/table/formats/sheets.h"

#include <QDataStream>
#include <QFile>
#include <matio.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>

namespace prunescope {
namespace {

using Variable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

/// One matrix, or vectors that stand side by side.
struct Candidate {
    QString name;
    std::vector<std::string> variables;
    Index rows = 0;
    Index columns = 0;

    double cells() const { return static_cast<double>(rows) * static_cast<double>(columns); }
};

bool isRealMatrix(const matvar_t& variable) {
    return variable.class_type >= MAT_C_DOUBLE && variable.class_type <= MAT_C_UINT64 &&
           variable.isComplex == 0 && variable.rank == 2 && variable.name != nullptr &&
           variable.dims != nullptr;
}

template <typename Stored>
void addAs(const matvar_t& variable, Index count, NumberMatrix& matrix) {
    for (const Stored stored : std::span(static_cast<const Stored*>(variable.data), count)) {
        matrix.add(cellOf(stored));
    }
}

/// matio fills the missing end of a version 5 file with zeros, and says nothing. Each variable there starts
/// with its type and its length in bytes.
bool isWhole(const Source& source) {
    constexpr qint64 headerBytes = 128;
    const auto file = source.open();
    QDataStream stream(file.get());
    stream.setByteOrder(readSome(*file, headerBytes).endsWith("IM") ? QDataStream::LittleEndian
                                                                    : QDataStream::BigEndian);
    qint64 end = headerBytes;
    for (quint32 type = 0, length = 0; end < file->size() && file->seek(end); end += 8 + qint64{length}) {
        stream >> type >> length;
    }
    return end == file->size();
}

class MatFile {
public:
    explicit MatFile(const Source& source) {
        complaint().clear();
        Mat_LogInitFunc("", [](int level, char* message) {
            if (level <= MATIO_LOG_LEVEL_CRITICAL) {
                complaint() = message;
            }
        });
        file_.reset(Mat_Open(QFile::encodeName(source.path()).constData(), MAT_ACC_RDONLY));
        require(file_ != nullptr && (Mat_GetVersion(file_.get()) != MAT_FT_MAT5 || isWhole(source)));
    }

    std::vector<Candidate> candidates() {
        std::vector<Candidate> found;
        std::map<Index, Candidate> vectorsByLength;
        while (const Variable variable{Mat_VarReadNextInfo(file_.get()), Mat_VarFree}) {
            if (!isRealMatrix(*variable)) {
                continue;
            }
            const auto rows = static_cast<Index>(variable->dims[0]);
            const auto columns = static_cast<Index>(variable->dims[1]);
            if (std::min(rows, columns) > 1) {
                found.push_back({variable->name, {variable->name}, rows, columns});
            } else if (std::min(rows, columns) == 1 && rows != columns) {
                vectorsByLength[rows * columns].variables.emplace_back(variable->name);
            }
        }
        require(true);
        for (const auto& [length, vectors] : vectorsByLength) {
            if (vectors.variables.size() > 1) {
                found.push_back({QString("vectors of %1").arg(length), vectors.variables, length,
                                 std::ssize(vectors.variables)});
            }
        }
        if (found.empty()) {
            throw InputError("The file holds no matrix of real numbers, and no vectors of one length. Save a "
                             "table, struct, cell "
                             "array or sparse matrix as a full matrix, or as CSV.");
        }
        std::ranges::stable_sort(found, std::greater{}, &Candidate::cells);
        return found;
    }

    void read(const std::string& name, Index count, NumberMatrix& matrix) {
        static const std::map<matio_types, decltype(&addAs<double>)> readers{
            {MAT_T_DOUBLE, addAs<double>}, {MAT_T_SINGLE, addAs<float>},   {MAT_T_INT8, addAs<qint8>},
            {MAT_T_UINT8, addAs<quint8>},  {MAT_T_INT16, addAs<qint16>},   {MAT_T_UINT16, addAs<quint16>},
            {MAT_T_INT32, addAs<qint32>},  {MAT_T_UINT32, addAs<quint32>}, {MAT_T_INT64, addAs<qint64>},
            {MAT_T_UINT64, addAs<quint64>}};
        const Variable variable{Mat_VarRead(file_.get(), name.c_str()), Mat_VarFree};
        require(variable && isRealMatrix(*variable) && variable->data != nullptr &&
                readers.contains(variable->data_type) &&
                variable->nbytes == count * Mat_SizeOf(variable->data_type));
        readers.at(variable->data_type)(*variable, count, matrix);
    }

private:
    /// matio reports most faults only to its log.
    static QString& complaint() {
        static QString latest;
        return latest;
    }

    static void require(bool condition) {
        if (!condition || !complaint().isEmpty()) {
            throw InputError("The Matlab file is damaged or cut off" +
                             (complaint().isEmpty() ? "." : ": " + complaint().simplified()));
        }
    }

    static inline std::mutex inUse; ///< that log is global, and so is the state of HDF5, under version 7.3
    std::scoped_lock<std::mutex> lock_{inUse};
    std::unique_ptr<mat_t, decltype(&Mat_Close)> file_{nullptr, Mat_Close};
};

QStringList namesOf(const std::vector<Candidate>& candidates) {
    QStringList names;
    std::ranges::transform(candidates, std::back_inserter(names), &Candidate::name);
    return names;
}

} // namespace

QStringList matlabVariables(const Source& source) {
    return namesOf(MatFile(source).candidates());
}

Table readMatlab(const Source& source, Dialect dialect, const Progress& progress) {
    MatFile file(source);
    const std::vector<Candidate> candidates = file.candidates();
    const Candidate& chosen =
        candidates[dialect.sheet.isEmpty() ? 0 : placeOfSheet(namesOf(candidates), dialect.sheet, "matrix")];
    dialect.sheet = chosen.name;
    NumberMatrix matrix(chosen.rows, chosen.columns, NumberMatrix::Order::ByColumns, dialect);
    const Index parts = std::ssize(chosen.variables);
    for (Index part = 0; part < parts; ++part) {
        progress.reach(static_cast<double>(part) / static_cast<double>(parts));
        file.read(chosen.variables[part], chosen.rows * chosen.columns / parts, matrix);
    }
    Table table = matrix.finish();
    for (Index part = 0; parts > 1 && !dialect.transpose && part < parts; ++part) {
        table.columns[part].name = toText(chosen.variables[part]);
    }
    return table;
}

} // namespace prunescope
