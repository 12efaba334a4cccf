#include "ui/files/stored_json.h"

#include <QObject>

#include "ui/files/whole_file.h"

namespace gridlens::files {

void require(bool holds, const char* part) {
    if (!holds) throw std::invalid_argument(part);
}

std::uint32_t read_count(const Json& json) {
    require(json.is_number_unsigned() && json <= UINT32_MAX, "number");
    return json;
}

Json write_dim3(Dim3 size) { return {size.x, size.y, size.z}; }
Dim3 read_dim3(const Json& json) { return {read_count(json.at(0)), read_count(json.at(1)), read_count(json.at(2))}; }

void read_stored(const QString& path, const StoredKind& kind, const std::function<void(const Json&)>& read) {
    constexpr int max_nesting = 16;
    const std::string name = path.toStdString();
    const QByteArray contents = read_file(path, kind.max_mebibytes);
    try {
        const Json json = Json::parse(contents.begin(), contents.end(), [](int depth, Json::parse_event_t, Json&) {
            require(depth <= max_nesting, "nesting");
            return true;
        });
        const std::uint32_t format = read_count(json.at(kind.key));
        if (format > kind.newest_format)
            throw Error(kind.newer, {name, std::to_string(format), std::to_string(kind.newest_format)});
        require(format != 0, kind.key);
        read(json);
    } catch (const Json::parse_error& error) {
        throw Error(kind.broken, {name, QObject::tr("its JSON is invalid at byte %1").arg(error.byte).toStdString()});
    } catch (const Error& error) {
        if (error.kind() == kind.newer) throw;
        throw Error(kind.broken, {name, QObject::tr("its data cannot be read").toStdString()});
    } catch (const Json::exception& error) {
        throw Error(kind.broken,
                    {name, QString::fromUtf8(error.what()).section(QStringLiteral("] "), 1).toStdString()});
    } catch (const std::logic_error& error) {
        throw Error(kind.broken, {name, QObject::tr("a value is wrong: %1").arg(error.what()).toStdString()});
    }
}

}  // namespace gridlens::files
