#include "tests/support/instruction_kernel.h"

#include <QRegularExpression>
#include <QStringList>
#include <bit>
#include <cmath>
#include <set>

#include "gpu/model/half.h"

namespace gridlens::test {
namespace {

using Edges = std::vector<std::uint64_t>;

int bits_of(const QString& type) {
    return type == "pred" ? 1 : type.endsWith("x2") ? 32 : type.mid(type.startsWith("bf") ? 2 : 1).toInt();
}

Edges integer_edges(int bits) {
    const std::uint64_t top = std::uint64_t{1} << (bits - 1);
    return {0,
            1,
            2,
            3,
            7,
            8,
            15,
            16,
            17,
            31,
            32,
            33,
            63,
            64,
            65,
            127,
            128,
            255,
            256,
            0x1c1f,
            0x8000,
            0xffff,
            0x1000001,
            0x80000000,
            ~0ULL,
            ~1ULL,
            ~128ULL,
            top,
            top - 1,
            top + 1,
            0x9e3779b97f4a7c15,
            0x5555555555555555};
}

Edges real_edges(const QString& type) {
    const bool is_half = type.startsWith("f16");
    const double least = is_half ? 0x1p-24 : type == "f64" ? 0x1p-1074 : type == "f32" ? 0x1p-149 : 0x1p-133;
    const double normal = is_half ? 0x1p-14 : type == "f64" ? 0x1p-1022 : 0x1p-126;
    const double most = is_half         ? 65504
                        : type == "f64" ? 0x1.fffffffffffffp1023
                        : type == "f32" ? 0x1.fffffep127
                                        : 0x1.fep127;
    Edges edges;
    for (const double value : {0.0,    -0.0,       1.0,     -1.0,   0.5,         -0.5,        1.5,       2.5,
                               -2.5,   0.1,        1 / 3.0, 3.0,    1 + 0x1p-10, 1 - 0x1p-24, 127.5,     255.5,
                               -129.0, 32767.5,    65535.5, 0x1p31, -0x1p31,     4e9,         0x1p63,    0x1p127,
                               least,  -3 * least, normal,  most,   -most,       HUGE_VAL,    -HUGE_VAL, std::nan("")})
        edges.push_back(type == "f64"   ? std::bit_cast<std::uint64_t>(value)
                        : type == "f32" ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                        : half_from_double(value, is_half ? HalfFormat::Half : HalfFormat::BrainFloat));
    const Edges low = edges;
    for (std::size_t index = 0; index < edges.size() && type.endsWith("x2"); ++index)
        edges[index] |= low[(index + 11) % edge_count] << 16;
    return edges;
}

QStringList types_in(const QString& name) {
    static const QRegularExpression type("^(pred|[usbf]\\d+|b?f16(x2)?)$");
    return name.split('.').filter(type);
}

/// Empty for a literal.
QString operand_type(const QString& word, const QString& name) {
    const QStringList types = types_in(name);
    if (word == "T" || word == "G" || word == "H" || word == "T|p") return types.front();
    if (word == "S") return types.back();
    if (word == "W") return types.front().left(1) + QString::number(2 * bits_of(types.front()));
    return word == "u" ? "u32" : word.startsWith('p') ? "pred" : "";
}

/// The register that holds an edge of that type for the input at that place, or with "d" the result.
QString register_of(const QString& type, const QString& role) { return '%' + type + '_' + role; }

QString register_type(const QString& type) {
    return type == "pred" ? "pred" : 'b' + QString::number(std::max(bits_of(type), 16));
}

/// Declares a type's registers, and loads the thread's four edges.
QString load_edges(const QString& type) {
    QString text = QString(".reg .%1 %2;\n").arg(register_type(type), register_of(type, "d"));
    for (const QString place : {"1", "2", "3", "4"}) {
        const QString own = register_of(type, place);
        text += QString(".reg .%1 %2; mov.u64 %at, edges_%3; mad.wide.u32 %at, %edge%4, 8, %at;\n")
                    .arg(register_type(type), own, type, place);
        text += type == "pred"
                    ? "ld.global.u32 %word, [%at]; and.b32 %word, %word, 1; setp.ne.u32 " + own + ", %word, 0;\n"
                    : QString("ld.global.%1 %2, [%at];\n").arg(register_type(type), own);
    }
    return text;
}

QString store_result(const QString& type, const QString& from, int offset) {
    const QString place = QString("[%out+%1]").arg(offset);
    if (type == "pred") return "selp.u32 %word, 1, 0, " + from + "; st.global.u32 " + place + ", %word;\n";
    return QString("st.global.b%1 %2, %3;\n").arg(QString::number(bits_of(type)), place, from);
}

QString run_form(const QString& name, const QStringList& words) {
    const QString first_type = types_in(name).front();
    const bool carries =
        name.contains(".cc") || name.section('.', 0, 0).contains(QRegularExpression("^(add|sub|mad)c$"));
    QString before = carries ? "add.cc.u32 %word, %edge4, 0xfffffff0;\n" : "";
    QString after = name.contains(".cc") ? "addc.u32 %word, 0, 0; st.global.u32 [%out+8], %word;\n" : "";
    QStringList operands;
    if (words[0] != "_") {
        const QString type = operand_type(words[0], name);
        operands << register_of(type, "d") + (words[0].contains('|') ? "|%second" : "");
        after += store_result(type, register_of(type, "d"), 0) +
                 (words[0].contains('|') ? store_result("pred", "%second", 8) : "");
    }
    for (int place = 1; place < words.size(); ++place) {
        const QString type = operand_type(words[place], name);
        const QString edge = register_of(type, QString::number(place));
        const QString width = QString::number(bits_of(first_type));
        if (words[place] == "G") {
            before += store_result(type, edge, 8);
            operands << "[%out+8]";
        } else if (words[place] == "H") {
            before += QString("st.shared.b%1 [%slot], %2;\n").arg(width, edge);
            after += QString("ld.shared.b%1 %2, [%slot];\n").arg(width, register_of(type, "d")) +
                     store_result(type, register_of(type, "d"), 8);
            operands << "[%slot]";
        } else {
            operands << (type.isEmpty() ? words[place] : edge);
        }
    }
    return before + name + ' ' + operands.join(", ") + ";\n" + after +
           QString("add.u64 %out, %out, %1;\n").arg(words_per_form * 8);
}

}  // namespace

std::string result_type(const emulator::InstructionForms& forms, const std::string& name) {
    const QString first = QString::fromUtf8(forms.operands).section(' ', 0, 0);
    return operand_type(first == "_" ? "T" : first, QString::fromStdString(name)).toStdString();
}

std::string instruction_kernel(const emulator::InstructionForms& forms) {
    const QStringList words = QString::fromUtf8(forms.operands).split(' ');
    std::set<QString> types;
    QString body;
    for (const std::string& each : forms.expand()) {
        const QString name = QString::fromStdString(each);
        for (const QString& word : words) types.insert(operand_type(word, name));
        body += run_form(name, words);
    }
    types.erase("");
    QString text = ".version 7.8\n.target sm_90\n.address_size 64\n";
    QString loads;
    for (const QString& type : types) {
        QStringList values;
        for (const std::uint64_t edge : type.contains('f') ? real_edges(type) : integer_edges(bits_of(type)))
            values << "0x" + QString::number(edge, 16);
        text += QString(".global .align 8 .b64 edges_%1[32] = {%2};\n").arg(type, values.join(", "));
        loads += load_edges(type);
    }
    return (text + R"(.visible .entry forms(.param .u64 out) {
        .shared .align 8 .b8 slots[256];
        .reg .b64 %out, %at; .reg .b32 %edge1, %edge2, %edge3, %edge4, %word, %slot; .reg .pred %second;
        mov.u32 %edge1, %ctaid.x; mov.u32 %edge2, %tid.x;
        mad.lo.u32 %edge3, %edge1, 7, %edge2; and.b32 %edge3, %edge3, 31;
        mad.lo.u32 %edge4, %edge2, 5, %edge1; and.b32 %edge4, %edge4, 31;
        mov.u32 %slot, slots; mad.lo.u32 %slot, %edge2, 8, %slot;
        ld.param.u64 %out, [out]; cvta.to.global.u64 %out, %out;
        mad.lo.u32 %word, %edge1, 32, %edge2; mad.wide.u32 %out, %word, 16, %out;
    )" +
            (forms.names.find("sync") != std::string_view::npos || forms.names.starts_with("{bar")
                 ? "add.u32 %edge1, %edge1, %edge2; min.u32 %edge1, %edge1, 31;\n"
                 : "") +
            loads + body + "ret;\n}\n")
        .toStdString();
}

}  // namespace gridlens::test
