#include <QSplitter>
#include <QTest>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/session/program_model.h"

// Shows each finding as the manual does. With GRIDLENS_PICTURES=FOLDER it also saves their pictures there.
namespace gridlens::test {
namespace {

struct Sample {
    const char* name;
    const char* headline;
    std::string source;
    std::uint32_t blocks = 2, threads = 32;
    bool shows_data = false, is_revealed = false;
};

/// Over 100 elements.
std::string sample_kernel(const std::string& body) {
    return "__global__ void work(int* data, int n) {\n    int i = blockIdx.x * blockDim.x + threadIdx.x;\n    " + body +
           "\n}\n";
}

std::string program(const std::string& body) {
    return "__global__ void fill(int* data) { data[threadIdx.x] = 1; }\nint main() {\n"
           "    int host[32], *d_data;\n    cudaMalloc(&d_data, sizeof host);\n    " +
           body + "\n}\n";
}

const std::string guarded = sample_kernel("if (i < n) data[i] = i;");

const std::vector<Sample> kernel_samples{
    {"illegal-launch", "smaller block", guarded, 1, 1025, true},
    {"out-of-bounds", "Write out of bounds", sample_kernel("data[i] = i;"), 4, 32, true},
    {"misaligned", "Misaligned access", sample_kernel("if (i < n) data[i] = *(int*)((char*)data + 2);"), 4},
    {"race", "Race", sample_kernel("if (i < n) data[i] = i;\n    if (i < 20) data[i + 60] = 0;"), 4, 32, true},
    {"no-end", "does not end", sample_kernel("for (unsigned left = n; left >= 0; --left)\n        data[i] += left;"), 1,
     1},
    {"stopped", "was stopped",
     sample_kernel("for (int turn = 0; turn < n * 1000000; ++turn)\n        data[i] = data[i] * 3 + turn;"), 1, 1},
    {"stack-overflow", "The stack overflows",
     "__device__ int fibonacci(int n) {\n    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);\n}\n" +
         sample_kernel("if (i < n) data[i] = fibonacci(n - i);"),
     4},
    {"trap", "aborted", sample_kernel("assert(i < n);\n    data[i] = i;"), 4},
    {"gap", "Elements left out", guarded, 3, 32, true},
    {"uninitialized", "Uninitialised shared memory",
     sample_kernel(
         "__shared__ int sums[32];\n    sums[threadIdx.x] += i;\n    if (i < n) data[i] = sums[threadIdx.x];"),
     4},
    {"divergent-barrier", "Barrier that some threads miss",
     sample_kernel("if (i >= n) return;\n    data[i] = i;\n    __syncthreads();"), 4},
    {"absent-lane", "Shuffle from an absent lane",
     sample_kernel("if (i >= n) return;\n    int next = __shfl_down_sync(~0U, i, 1);\n    data[i] = next;"), 4, 32,
     true, true},
    {"unused-input", "Input that has no effect",
     sample_kernel("int sum = data[i];\n    for (int d = 16; d > 1; d /= 2)\n        sum += __shfl_down_sync(~0U, sum, "
                   "d);\n    __syncwarp();\n    if (threadIdx.x == 0) printf(\"%d\\n\", sum);"),
     3, 32, true, true},
    {"possible-race", "Possible race", sample_kernel("if (i < n - 1 && data[i + 1] > 0)\n        data[0] = 1;"), 4}};

const std::string fill_and_wait = "fill<<<1, 32>>>(d_data);\n    cudaDeviceSynchronize();";
const std::string and_free = "\n    cudaFree(d_data);";

const std::vector<Sample> program_samples{
    {"bad-copy", "Bad copy", program("cudaMemcpy(d_data, host, sizeof host, cudaMemcpyDeviceToHost);" + and_free)},
    {"host-pointer", "Host memory given to a kernel", program("fill<<<1, 32>>>(host);" + and_free)},
    {"stream-race", "The host did not wait",
     program("int* managed;\n    cudaMallocManaged(&managed, sizeof host);\n    fill<<<1, 32>>>(managed);\n    "
             "printf(\"%d\", managed[5]);\n    cudaFree(managed);" +
             and_free)},
    {"bad-free", "Bad free", program("cudaFree(d_data);" + and_free)},
    {"crash", "The program crashed", program(fill_and_wait + "\n    printf(\"%d\", d_data[0]);" + and_free)},
    {"bad-fill", "cudaMemset", program("cudaMemset(d_data, 1000, sizeof host);" + and_free)},
    {"leak", "Never freed", program(fill_and_wait)},
    {"missing-sync", "Never waited for",
     "__global__ void hello() { printf(\"Hello\\n\"); }\nint main() {\n    hello<<<1, 10>>>();\n}\n"}};

void reveal_first(WindowDriver& desk) {
    desk.session.inspection.reveal(desk.session.run.outcome()->findings.front());
    desk.settle();
}

/// The source and the findings, side by side.
QWidget& bottom_row(WindowDriver& desk) {
    QWidget* row = &desk.find<QWidget>("findings");
    while (qobject_cast<QSplitter*>(row) == nullptr) row = row->parentWidget();
    return *row;
}

}  // namespace

class ManualTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void each_finding_in_a_kernel() {
        WindowDriver desk;
        desk.window.resize(1000, 600);
        for (const Sample& sample : kernel_samples) {
            desk.open_source(sample.source, {sample.blocks}, {sample.threads}, {"data=100", "n=100"});
            desk.review();
            QVERIFY2(!desk.session.run.outcome()->findings.empty(), sample.name);
            QCOMPARE(std::string(name_of(desk.session.run.outcome()->findings.front().kind())), sample.name);
            QVERIFY2(desk.text_of("findings").contains(sample.headline), sample.name);
            QVERIFY2(!desk.text_of("findings").contains("swapped"), sample.name);
            if (sample.is_revealed) reveal_first(desk);
            desk.keep_picture(sample.name, sample.shows_data ? nullptr : &bottom_row(desk));
        }
    }

    static void row_wrap_and_the_flow_of_values() {
        WindowDriver desk;
        desk.window.resize(1200, 760);
        desk.open_source(
            "__global__ void left(const float* in, float* out, int w, int h) {\n"
            "    int x = threadIdx.x, y = threadIdx.y;\n    if (y * w + x > 0)\n"
            "        out[y * w + x] = in[y * w + x - 1] + in[y * w + x];\n    else\n        out[0] = in[0];\n}\n",
            {1}, {8, 4}, {"in=8x4", "out=8x4", "w=8", "h=4"});
        desk.review();
        QVERIFY(desk.text_of("findings").contains("Index wraps into another row"));
        reveal_first(desk);
        QVERIFY(desk.text_of("inspector").contains("in[7] goes into 2 elements of out (7, 8)."));
        desk.keep_picture("row-wrap");
        desk.session.view.reveal({ElementRef{1, 9}});
        desk.settle();
        QVERIFY(desk.text_of("inspector").contains("out[9] is made from 2 elements of in (8, 9)."));
    }

    static void each_hint() {
        WindowDriver desk;
        desk.window.resize(1200, 760);
        const auto show = [&](const char* name, const char* hint, ui::Page page) {
            desk.show_page(page);
            QVERIFY2(desk.find<QAbstractButton>("hints").text().contains(hint), name);
            desk.keep_picture(name);
        };
        desk.session.scenario.set_block({20, 2});
        show("partial-warp", "partial warp", ui::Page::Warp);
        desk.session.scenario.set_block({1, 256});
        show("uncoalesced", "uncoalesced", ui::Page::Warp);
        desk.open_source(guarded, {8}, {32}, {"data=100", "n=100"});
        desk.key(Qt::Key_V);
        show("idle-blocks", "idle blocks", ui::Page::Thread);
        desk.open("transpose");
        show("bank-conflict", "bank conflict", ui::Page::Warp);
        desk.open("spread");
        desk.show_page(ui::Page::Spaces);
        desk.pick("Register cap", "24");
        show("spill", "spill", ui::Page::Spaces);
    }

    // Last, because its edits are offered to the next window.
    static void each_finding_in_a_program() {
        WindowDriver desk;
        desk.window.resize(1240, 640);
        for (const Sample& sample : program_samples) {
            desk.paste(QString::fromStdString(sample.source));
            desk.press("run program");
            WindowDriver::wait_for([&] { return desk.session.program.state() == ui::ProgramModel::State::Idle; });
            desk.review();
            QVERIFY2(desk.text_of("findings").contains(sample.headline), sample.name);
            desk.keep_picture(sample.name, &bottom_row(desk));
        }
    }
};

std::unique_ptr<QObject> manual_tests() { return std::make_unique<ManualTests>(); }

}  // namespace gridlens::test

#include "manual_test.moc"
