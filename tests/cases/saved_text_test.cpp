#include <QStringEncoder>

#include "gpu/source/paste_errors.h"
#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/course/examples.h"
#include "ui/files/source_file.h"
#include "ui/files/whole_file.h"

// Source as editors save it, and as web pages hand it over.
namespace gridlens::test {
namespace {

using testing::HasSubstr;
using SavedText = Checking;

/// In GBK, the second byte of 昞 is a backslash, which would join the next line to the comment.
const QString clean = QStringLiteral("// 注释昞\n__global__ void k() { printf(\"你好 %d\", threadIdx.x); }\n");
const QByteArray in_gbk =
    "// \xd7\xa2\xca\xcd\x95\x5c\n__global__ void k() { printf(\"\xc4\xe3\xba\xc3 %d\", threadIdx.x); }\n";

QByteArray encoded(const QString& text, QStringConverter::Encoding encoding, bool has_mark) {
    return QStringEncoder(encoding, has_mark ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default)
        .encode(text);
}

TEST_F(SavedText, EveryEncodingReadsTheSameAndIsSavedAsItCame) {
    const QString for_windows = QString(clean).replace("\n", "\r\n");
    for (const auto& [bytes, encoding] : std::initializer_list<std::pair<QByteArray, std::string>>{
             {clean.toUtf8(), ""},
             {encoded(for_windows, QStringConverter::Utf8, true), "Big5"},
             {encoded(for_windows, QStringConverter::Utf16LE, true), ""},
             {encoded(clean, QStringConverter::Utf16BE, true), "GB18030"},
             {encoded(clean, QStringConverter::Utf16LE, false), "UTF-16LE"},
             {encoded(clean, QStringConverter::Utf16BE, false), "UTF-16BE"},
             {in_gbk, "GBK"},
             {QByteArray(in_gbk).replace("\n", "\r\n"), "GB18030"},
             {clean.toUtf8().replace('\n', '\r'), ""}}) {
        const QString path = scratch.write("a.cu", bytes);
        const Source source = files::read_source(path, encoding);
        EXPECT_EQ(source.text, clean.toStdString());
        files::write_source(source, path);
        EXPECT_EQ(files::read_file(path, 1), bytes);
    }
    EXPECT_EQ(check_file(scratch.write("a.cu", in_gbk), {"--block", "1", "--encoding", "GB18030"})["printed"],
              "你好 0");
}

TEST_F(SavedText, NoEncodingIsGuessedAndNoByteIsLost) {
    const QByteArray kernel = "\n__global__ void k() { printf(\"a\\n\"); }\n";
    for (const auto& [encoding, bytes, text] : std::initializer_list<std::tuple<const char*, QByteArray, std::string>>{
             {"Windows-1252", "// d\xe9j\xe0 vu", "// déjà vu"},
             {"Shift-JIS", "// \x93\xfa\x96\x7b", "// 日本"},
             {"Big5", "// \xa4\xa4\xa4\xe5", "// 中文"}}) {
        const QString path = scratch.write("a.cu", bytes + kernel);
        const json report = check_file(path, {"--block", "1"});
        EXPECT_EQ(report["printed"], "a\n");
        EXPECT_THAT(report["notes"].dump(), HasSubstr("a.cu is not in the encoding UTF-8"));
        EXPECT_EQ(error_of([&] { files::write_source(files::read_source(path), path); }).kind(),
                  ErrorKind::UnreadBytes);
        Source source = files::read_source(path, encoding);
        EXPECT_EQ(source.text, text + kernel.toStdString());
        files::write_source(source, path);
        source.text += "// 😀";
        EXPECT_EQ(error_of([&] { files::write_source(source, path); }).kind(), ErrorKind::NotEncodable);
        EXPECT_EQ(files::read_file(path, 1), bytes + kernel);
    }
}

TEST_F(SavedText, WhatIsAmbiguousIsRefusedWithAdvice) {
    check_file(scratch.write("a.cu", in_gbk));
    EXPECT_THAT(finished.errors, testing::AllOf(HasSubstr("line 1"), HasSubstr("--encoding GB18030")));
    check_file(scratch.write("a.cu", encoded(clean, QStringConverter::Utf16LE, false)));
    EXPECT_THAT(finished.errors, HasSubstr("--encoding UTF-16LE"));
    check_file(scratch.write("a.cu", clean.toUtf8()), {"--encoding", "Klingon"});
    EXPECT_THAT(finished.errors, HasSubstr("no encoding named Klingon"));
    EXPECT_EQ(finished.status, 2);
}

TEST_F(SavedText, ACharacterBeyondGbkIsSavedAsGb18030) {
    const QString path = scratch.write("a.cu", in_gbk);
    Source source = files::read_source(path, "GB18030");
    source.text += "// 😀\n";
    files::write_source(source, path);
    EXPECT_EQ(files::read_file(path, 1), in_gbk + "// \x94\x39\xfc\x36\n");
    EXPECT_EQ(files::read_source(path, "GB18030").text, source.text);
}

TEST_F(SavedText, HeadersAreDecodedTooAndNoBreakSpacesAreSpaces) {
    scratch.write("outer.h", "#include \"inner.h\"\n");
    scratch.write("inner.h", "// \x95\x5c\n#define VALUE 7\n");
    for (const char* host : {"", "int main() {}"})
        EXPECT_EQ(check(std::string(
                            "\ufeff#include \"outer.h\"\n__global__\u00a0void k() {\u00a0printf(\"%d\", VALUE); }\n") +
                            host,
                        {"--block", "1", "--encoding", "GB18030"})["printed"],
                  "7")
            << finished.errors;
}

TEST_F(SavedText, AFindingNamesAHeaderWhoseNameIsChinese) {
    scratch.write("头文件.h", "__device__ void put(int* out) { out[threadIdx.x + 1] = 1; }\n");
    for (const char* host : {"", "int main() {}"})
        EXPECT_EQ(check(std::string("#include \"头文件.h\"\n__global__ void k(int* out) { put(out); }\n") + host,
                        {"--block", "4", "--grid", "1", "--arg", "out=4"})["findings"][0]["file"],
                  "头文件.h");
}

TEST_F(SavedText, SlipsAreNamedAtTheirPlace) {
    check("__global__ void k(int* out) {\n    /* 好， */ out[0] = 1；\n    printf(“a，b”);\n}\n");
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors,
                HasSubstr("pasted.cu:2:24: ； is a full-width character (U+FF1B), where code needs “;”."));
    EXPECT_THAT(finished.errors, HasSubstr("pasted.cu:3:12: “ is a curly quote"));
    EXPECT_THAT(finished.errors, testing::Not(HasSubstr("U+FF0C")));
    check("#if 0\n这里是说明。\n#endif\n\n__global__ void k(int* out) { out[0] = nothing; }\n");
    EXPECT_THAT(finished.errors, HasSubstr("\"nothing\" is undefined"));
}

TEST(PasteErrors, AreRepairedAndNothingElseIsTouched) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"f（a，b）；\u3000x【1】＝‘c’\u200b;", "f(a,b); x[1]='c';"},
        {"puts(“好，\"); puts(\"好”); i—; a – b;", "puts(\"好，\"); puts(\"好\"); i--; a - b;"},
        {"\033[1;32mint\033[0m a;", "int a;"},
        {"1 int a;\n2\n3   int b = 4;\n4 }", "int a;\n\n  int b = 4;\n}"},
        {" 9. a();\n10. b();\n11. c();", "a();\nb();\nc();"},
        {"}\n下面是主函数（main）：\nint main() {", "}\n// 下面是主函数（main）：\nint main() {"},
        {"x = 1; 计算索引\ny = 2；每个线程一个，不多不少。", "x = 1; // 计算索引\ny = 2;// 每个线程一个，不多不少。"},
        {"}\nNow let's call the kernel from main:\nf(); This copies the data back.\n```cpp",
         "}\n// Now let's call the kernel from main:\nf(); // This copies the data back.\n// ```cpp"}};
    for (const auto& [pasted, mended] : cases) EXPECT_EQ(source::without_paste_errors(pasted), mended);
    for (const char* right : {"int 宽度 = 5; // 全角，“引号”\n/* 说明：\n 多行。 */ puts(\"他说：“好”。\");",
                              "static const unsigned long long int\nbig(int a,\n    int 高度)\n{",
                              "int a[] = {\n1, 5,\n2, 6,\n3, 7};\nint b;\nint c;\nint d;",
                              "if (i < n) 如果没有越界\nfor (;;) go round all the elements",
                              "public:\ncase Red:\ndefault:\nchar c = '\"'; int n = 1'000;"})
        EXPECT_EQ(source::without_paste_errors(right), right);
    for (const course::Example& example : course::examples())
        EXPECT_TRUE(source::find_paste_errors(example.scenario.source.text).empty());
}

}  // namespace
}  // namespace gridlens::test
