#include "core/store/fields.h"

#include "core/base/input_error.h"

namespace prunescope {

void Fields::require(bool holds, const char* name) {
    if (!holds) {
        throw InputError(QString("It is damaged: “%1” is missing or does not fit the rest.").arg(name));
    }
}

QCborValue Fields::valueOf(const char* name) const {
    QCborValue value = map_.value(QLatin1String(name));
    require(!value.isUndefined(), name);
    return value;
}

void Fields::group(const char* name, const std::function<void(Fields&)>& list) {
    if (isReading()) {
        Fields inner(valueOf(name).toMap(), *shared_);
        list(inner);
        return;
    }
    writer_->append(QLatin1String(name));
    writer_->startMap();
    list(*this);
    writer_->endMap();
}

void Fields::groups(const char* name, Index count, const std::function<void(Fields&, Index)>& list) {
    if (isReading()) {
        const QCborArray all = valueOf(name).toArray();
        for (Index i = 0; i < all.size(); ++i) {
            Fields inner(all[i].toMap(), *shared_);
            list(inner, i);
        }
        return;
    }
    writer_->append(QLatin1String(name));
    writer_->startArray(count);
    for (Index i = 0; i < count; ++i) {
        writer_->startMap();
        list(*this, i);
        writer_->endMap();
    }
    writer_->endArray();
}

Fields Fields::item(const char* name, Index place) const {
    return {valueOf(name).toArray().at(place).toMap(), *shared_};
}

void Fields::readPlain(const char* name, const QCborValue& stored, bool& value) {
    require(stored.isBool(), name);
    value = stored.toBool();
}

void Fields::readPlain(const char* name, const QCborValue& stored, double& value) {
    require(stored.isDouble(), name);
    value = stored.toDouble();
}

void Fields::readPlain(const char* name, const QCborValue& stored, QString& value) {
    require(stored.isString(), name);
    value = stored.toString();
}

std::pair<Index, Index> Fields::shapeOf(const char* name, const QCborValue& stored, Index count,
                                        std::pair<Index, Index> fixed) {
    const Index rows = stored[0].toInteger(-1);
    const Index columns = stored[1].toInteger(-1);
    const auto fits = [](Index size, Index wanted) {
        return size >= 0 && size < (Index{1} << 31) && (wanted < 0 || size == wanted);
    };
    require(fits(rows, fixed.first) && fits(columns, fixed.second) && rows * columns == count, name);
    return {rows, columns};
}

} // namespace prunescope
