#include "ui/wording/quantities.h"

#include <QCoreApplication>
#include <QLocale>
#include <QRegularExpression>
#include <QStringList>
#include <cmath>

namespace gridlens::wording {
namespace {

struct Quantities {
    Q_DECLARE_TR_FUNCTIONS(Quantities)
};

/// The C locale does not group digits, which makes 786432 hard to read from the back of a room.
QLocale locale() { return QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale(); }

QString counted(std::uint64_t count, const QString& one, const QString& many) {
    return count == 1 ? one : many.arg(unsigned_number(count));
}

QString three_digits(double value) { return locale().toString(value, 'f', value < 9.995 ? 2 : value < 99.95 ? 1 : 0); }

}  // namespace

QString text(const std::string& utf8) { return QString::fromStdString(utf8); }

QString number(std::int64_t value) { return locale().toString(static_cast<qlonglong>(value)); }

QString unsigned_number(std::uint64_t value) { return locale().toString(static_cast<qulonglong>(value)); }

QString threads(std::uint64_t count) {
    return counted(count, Quantities::tr("1 thread"), Quantities::tr("%1 threads"));
}

QString warps(std::uint64_t count) { return counted(count, Quantities::tr("1 warp"), Quantities::tr("%1 warps")); }

QString blocks(std::uint64_t count) { return counted(count, Quantities::tr("1 block"), Quantities::tr("%1 blocks")); }

QString elements(std::uint64_t count) {
    return counted(count, Quantities::tr("1 element"), Quantities::tr("%1 elements"));
}

QString requests(std::uint64_t count) {
    return counted(count, Quantities::tr("1 request"), Quantities::tr("%1 requests"));
}

QString bytes(std::uint64_t count) {
    if (count < 1024) return counted(count, Quantities::tr("1 byte"), Quantities::tr("%1 bytes"));
    return locale().formattedDataSize(static_cast<qint64>(count), 1);
}

QString duration(double microseconds) {
    if (microseconds < 999.5)
        return Quantities::tr("%1 µs").arg(locale().toString(microseconds, 'f', microseconds < 99.95 ? 1 : 0));
    if (microseconds < 999'500) return Quantities::tr("%1 ms").arg(three_digits(microseconds / 1e3));
    return Quantities::tr("%1 s").arg(three_digits(microseconds / 1e6));
}

QString average(double value) {
    const bool is_whole = value >= 99.95 || std::abs(value - std::round(value)) < 0.05;
    return locale().toString(value, 'f', is_whole ? 0 : 1);
}

QString percent(double share) { return average(100 * share) + '%'; }

QString ratio(double value) {
    return locale().toString(value, 'f', value < 1.195 ? 2 : value < 9.95 ? 1 : 0) + QChar(u'×');
}

QString shape(Dim3 size) { return text(to_string(size)).replace('x', QStringLiteral(" × ")); }

QString position(Index3 index, Dim3 size) {
    QStringList parts;
    for (int axis = 0; axis < size.rank(); ++axis) parts << QString::number(index[axis]);
    return size.rank() == 1 ? parts.front() : '(' + parts.join(QStringLiteral(", ")) + ')';
}

QString thread_name(const Launch& launch, ThreadNumber thread) { return thread_name(launch, launch.id_of(thread)); }

QString as_written(QString names) {
    static const QRegularExpression base_class(QStringLiteral(R"(\.__b_\w+)"));
    return names.remove(base_class);
}

QString thread_name(const Launch& launch, ThreadId id) {
    return Quantities::tr("block %1, thread %2")
        .arg(position(id.block, launch.grid), position(id.thread, launch.block));
}

QString element_name(const std::string& buffer, std::int64_t index) {
    return text(buffer) + '[' + QString::number(index) + ']';
}

QString element_name(const std::string& variable, std::int64_t index, Dim3 declared) {
    if (index < 0 || declared.count() == 0) return element_name(variable, index);
    if (declared.count() == 1 && index == 0) return text(variable);
    QString subscripts;
    for (int axis = 0; axis < declared.rank(); ++axis) {
        subscripts.prepend(QStringLiteral("[%1]").arg(axis + 1 < declared.rank() ? index % declared[axis] : index));
        index /= declared[axis];
    }
    return text(variable) + subscripts;
}

QString value(const DataType& type, const std::byte* data) {
    constexpr qsizetype most_fields = 8;
    QStringList parts;
    for (const Field& field : type.fields) {
        parts << (parts.size() < most_fields ? text(format_number(field, data)) : QStringLiteral("…"));
        if (parts.size() > most_fields) break;
    }
    return parts.size() == 1 ? parts.front() : '(' + parts.join(QStringLiteral(", ")) + ')';
}

}  // namespace gridlens::wording
