#pragma once

#include "core/base/text.h"

#include <QCborArray>
#include <QCborMap>
#include <QCborStreamWriter>

#include <algorithm>
#include <bit>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <typeindex>
#include <vector>

namespace prunescope {

/// An enumeration is saved by name, so that its values may come and go. A function `namesOf(Enum)` lists
/// them.
template <typename Enum>
struct Named {
    Enum value;
    std::string_view name;
};

/// Writes an object's fields as a CBOR map, or reads them back, so that each type lists its fields once:
/// in a member `describe(Fields&)`, or a function `describe(Fields&, Type&)` beside the type.
class Fields {
public:
    struct Entry {
        std::shared_ptr<const void> object;
        std::type_index type;
    };
    /// The objects that several places point to, in the order of their numbers in the file.
    using Shared = std::vector<Entry>;

    Fields(QCborStreamWriter& writer, Shared& shared) : writer_(&writer), shared_(&shared) {}
    Fields(const QCborMap& map, Shared& shared) : map_(map), shared_(&shared) {}

    bool isReading() const { return writer_ == nullptr; }

    /// Reading throws InputError if the field is absent or of another kind.
    template <typename Value>
    Fields& operator()(const char* name, Value& value) {
        if (!isReading()) {
            writer_->append(QLatin1String(name));
            write(value);
        } else if constexpr (!std::is_const_v<Value>) {
            read(name, valueOf(name), value);
        }
        return *this;
    }

    /// A map of the fields that `list` names.
    void group(const char* name, const std::function<void(Fields&)>& list);

    /// An array of such maps. Writing makes `count` of them, and reading takes as many as there are.
    void groups(const char* name, Index count, const std::function<void(Fields&, Index)>& list);

    /// When reading: the one at this place in such an array.
    Fields item(const char* name, Index place) const;

    /// An object that is stored only where it is first met. There list(fields) describes it, and sets
    /// `object` if it is reading.
    template <typename Object>
    void shared(const char* name, std::shared_ptr<const Object>& object,
                const std::function<void(Fields&)>& list) {
        group(name, [&](Fields& inner) {
            Index number = std::ssize(*shared_);
            if (!isReading()) {
                number = std::ranges::find(*shared_, object.get(),
                                           [](const Entry& entry) { return entry.object.get(); }) -
                         shared_->begin();
            }
            inner("shared", number);
            if (number == std::ssize(*shared_)) {
                list(inner);
                shared_->push_back({object, typeid(Object)});
            }
            require(number >= 0 && number < std::ssize(*shared_) &&
                        shared_->at(number).type == typeid(Object),
                    name);
            object = std::static_pointer_cast<const Object>(shared_->at(number).object);
        });
    }

    /// Throws InputError, naming the field, unless what was read holds together.
    static void require(bool holds, const char* name);

private:
    static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

    template <typename Value>
    static constexpr bool isOptional = requires(Value& value) { value.has_value(); };
    template <typename Value>
    static constexpr bool isMatrix = requires(Value& value) { value.cols(); };
    template <typename Value>
    static constexpr bool isPacked =
        requires(Value& value) { requires std::is_arithmetic_v<std::decay_t<decltype(*value.data())>>; };

    /// RFC 8746's tag for an array of these.
    template <typename Number>
    static constexpr QCborTag tagOf() {
        constexpr auto width = std::bit_width(sizeof(Number)) - 1;
        if constexpr (std::is_floating_point_v<Number>) {
            return QCborTag(83 + width);
        }
        return QCborTag(width == 0 ? 64 : (std::is_signed_v<Number> ? 76 : 68) + width);
    }

    QCborValue valueOf(const char* name) const;

    void list(auto& object) {
        if constexpr (requires { object.describe(*this); }) {
            object.describe(*this);
        } else {
            describe(*this, object);
        }
    }

    template <typename Number>
    void writePacked(const Number* numbers, Index count) {
        writer_->append(tagOf<Number>());
        writer_->appendByteString(reinterpret_cast<const char*>(numbers), count * Index{sizeof(Number)});
    }

    /// roomFor(count) returns where they go.
    template <typename Number>
    void readPacked(const char* name, const QCborValue& stored, const auto& roomFor) {
        const QByteArray bytes = stored.taggedValue().toByteArray();
        require(stored.tag() == tagOf<Number>() && bytes.size() % sizeof(Number) == 0, name);
        std::ranges::copy(bytes, reinterpret_cast<char*>(roomFor(bytes.size() / Index{sizeof(Number)})));
    }

    static void fit(const char* name, auto& list, Index count) {
        if constexpr (requires { list.resize(count); }) {
            list.resize(count);
        }
        require(std::ssize(list) == count, name);
    }

    template <typename Value>
    void write(const Value& value) {
        if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, double> ||
                      std::is_same_v<Value, QString>) {
            writer_->append(value);
        } else if constexpr (std::is_enum_v<Value>) {
            const auto names = namesOf(value);
            write(
                toText(names.at(std::ranges::find(names, value, &Named<Value>::value) - names.begin()).name));
        } else if constexpr (std::is_integral_v<Value>) {
            writer_->append(static_cast<qint64>(value));
        } else if constexpr (isOptional<Value>) {
            value ? write(*value) : writer_->appendNull();
        } else if constexpr (isMatrix<Value>) {
            writer_->startArray(3);
            write(value.rows());
            write(value.cols());
            writePacked(value.data(), value.size());
            writer_->endArray();
        } else if constexpr (isPacked<Value>) {
            writePacked(value.data(), std::ssize(value));
        } else if constexpr (std::ranges::range<Value>) {
            writer_->startArray(std::size(value));
            std::ranges::for_each(value, [this](const Value::value_type& item) { write(item); });
            writer_->endArray();
        } else {
            writer_->startMap();
            list(const_cast<Value&>(value)); // writing changes nothing
            writer_->endMap();
        }
    }

    template <typename Value>
    void read(const char* name, const QCborValue& stored, Value& value) {
        if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, double> ||
                      std::is_same_v<Value, QString>) {
            readPlain(name, stored, value);
        } else if constexpr (std::is_enum_v<Value>) {
            const auto names = namesOf(value);
            const auto found = std::ranges::find(names, stored.toString().toStdString(), &Named<Value>::name);
            require(found != names.end(), name);
            value = found->value;
        } else if constexpr (std::is_integral_v<Value>) {
            require(stored.isInteger(), name);
            value = static_cast<Value>(stored.toInteger());
        } else if constexpr (isOptional<Value>) {
            stored.isNull() ? value.reset() : read(name, stored, value.emplace(typename Value::value_type()));
        } else if constexpr (isMatrix<Value>) {
            readPacked<typename Value::Scalar>(name, stored[2], [&](Index count) {
                const auto [rows, columns] =
                    shapeOf(name, stored, count, {Value::RowsAtCompileTime, Value::ColsAtCompileTime});
                value.resize(rows, columns);
                return value.data();
            });
        } else if constexpr (isPacked<Value>) {
            readPacked<typename Value::value_type>(name, stored, [&](Index count) {
                fit(name, value, count);
                return value.data();
            });
        } else if constexpr (std::ranges::range<Value>) {
            require(stored.isArray(), name);
            fit(name, value, stored.toArray().size());
            for (Index i = 0; auto&& place : value) {
                typename Value::value_type item{};
                read(name, stored[i++], item);
                place = std::move(item);
            }
        } else {
            require(stored.isMap(), name);
            Fields(stored.toMap(), *shared_).list(value);
        }
    }

    static void readPlain(const char* name, const QCborValue& stored, bool& value);
    static void readPlain(const char* name, const QCborValue& stored, double& value);
    static void readPlain(const char* name, const QCborValue& stored, QString& value);
    /// Of a matrix of `count` numbers. A fixed size below 0 leaves that side free.
    static std::pair<Index, Index> shapeOf(const char* name, const QCborValue& stored, Index count,
                                           std::pair<Index, Index> fixed);

    QCborStreamWriter* writer_ = nullptr;
    QCborMap map_;
    Shared* shared_;
};

} // namespace prunescope
