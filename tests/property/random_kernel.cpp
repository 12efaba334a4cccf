#include "tests/property/random_kernel.h"

#include <random>

namespace gridlens::test {
namespace {

using std::to_string;

/// A thread as the generator runs it.
struct Walker {
    RandomKernel& kernel;
    PlannedAccess at;
    std::uint32_t threads = 0, turn = 0;
    bool has_left = false;
};

/// Each piece of a kernel is its text, together with what that text does.
struct Number {
    std::string text;
    std::function<std::uint32_t(const Walker&)> value;
};

struct Code {
    std::string text;
    std::function<void(Walker&)> run = [](Walker&) {};
};

Code operator+(const Code& first, const Code& second) {
    return {first.text + second.text, [=](Walker& walker) {
                first.run(walker);
                if (!walker.has_left) second.run(walker);
            }};
}

enum class Action { Load, Store, StoreConstant, Add };

class Generator {
public:
    explicit Generator(std::uint32_t seed)
        : random_(seed),
          mischief_(pick({0U, 0U, 8U, 30U})),
          block_(pick({Dim3{32}, Dim3{64}, Dim3{48}, Dim3{96}, Dim3{8, 5}, Dim3{4, 4, 4}, Dim3{7}})),
          grid_(pick({Dim3{1}, Dim3{2}, Dim3{3}, Dim3{2, 2}})),
          threads_(static_cast<std::uint32_t>(block_.count())),
          all_(static_cast<std::uint32_t>(grid_.count()) * threads_) {}

    RandomKernel make() {
        Code body = chance(mischief_) ? Code{} : access("s", 8, thread(), Action::Store) + barrier();
        body = body + sequence(2, true) + access("a", 8, global(), Action::Store);
        RandomKernel kernel;
        kernel.source =
            "__global__ void k(const int* in, int* a, int* sums, float* f) {\n"
            "__shared__ __align__(8) int s[" +
            to_string(2 * threads_) + "];\n" + R"(
unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
unsigned b = blockIdx.y * gridDim.x + blockIdx.x, g = b * blockDim.x * blockDim.y * blockDim.z + t, turn = 0;
unsigned long long total = g;
float real = f[g];
)" + body.text +
            "f[g] = real;\n}\n";
        const std::string ints = to_string(2 * all_);
        kernel.call = {grid_, block_, {"in=" + ints, "a=" + ints, "sums=8:zeros", "f=" + to_string(all_)}};
        for (std::uint32_t block = 0; block < grid_.count(); ++block) {
            std::set<int> barriers;
            for (std::uint32_t thread = 0; thread < threads_; ++thread) {
                Walker walker{kernel, {}, threads_};
                walker.at.block = block;
                walker.at.thread = thread;
                body.run(walker);
                barriers.insert(walker.at.barriers);
            }
            kernel.splits_barrier |= barriers.size() > 1;
        }
        return kernel;
    }

private:
    std::uint32_t below(std::uint32_t limit) { return random_() % limit; }
    bool chance(std::uint32_t percent) { return below(100) < percent; }
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    static Number thread() {
        return {"t", [](const Walker& walker) { return walker.at.thread; }};
    }
    static Number global() {
        return {"g", [](const Walker& walker) { return walker.at.block * walker.threads + walker.at.thread; }};
    }
    static Number block() {
        return {"b", [](const Walker& walker) { return walker.at.block; }};
    }

    Number mixed(const Number& base, std::uint32_t limit) {
        const std::uint32_t factor = pick({1U, 1U, 2U, 3U, 7U});
        const std::uint32_t shift = pick({0U, 0U, 0U, 1U, 4U});
        const std::uint32_t addend = below(40);
        return {"((" + base.text + " >> " + to_string(shift) + ") * " + to_string(factor) + " + turn + " +
                    to_string(addend) + ") % " + to_string(limit),
                [=](const Walker& walker) {
                    return ((base.value(walker) >> shift) * factor + walker.turn + addend) % limit;
                }};
    }

    [[nodiscard]] std::uint32_t bytes_of(const std::string& memory) const {
        return memory == "sums" ? 32 : 8 * (memory == "s" ? threads_ : all_);
    }

    Code access(const std::string& memory, std::uint32_t bytes, const Number& index, Action action) {
        const std::map<std::uint32_t, std::string> types{
            {1, "unsigned char"}, {2, "short"}, {4, "int"}, {8, "long long"}};
        const std::string place = "((" + types.at(bytes) + "*)" + memory + ")[" + index.text + "]";
        const int constant = static_cast<int>(below(2));
        const std::string text = action == Action::Load    ? "total = total * 31 + " + place
                                 : action == Action::Store ? place + " = total + t"
                                 : action == Action::Add   ? "atomicAdd(&" + place + ", int(total))"
                                                           : place + " = " + to_string(constant);
        return {text + ";\n", [=, size = bytes_of(memory)](Walker& walker) {
                    PlannedAccess planned = walker.at;
                    planned.memory = memory;
                    planned.offset = index.value(walker) * bytes;
                    planned.bytes = bytes;
                    planned.writes = action != Action::Load;
                    planned.is_atomic = action == Action::Add;
                    if (action == Action::StoreConstant) planned.constant = constant;
                    if (planned.offset < size)
                        walker.kernel.accesses.push_back(planned);
                    else
                        walker.kernel.strays = true;
                }};
    }

    /// Somewhere in the 8 bytes that belong to `owner`.
    Code access_slot(const std::string& memory, const Number& owner, Action action) {
        const std::uint32_t bytes = pick({1U, 2U, 4U, 4U, 8U});
        const std::uint32_t part = below(8 / bytes);
        return access(memory, bytes,
                      {'(' + owner.text + ") * " + to_string(8 / bytes) + " + " + to_string(part),
                       [=](const Walker& walker) { return owner.value(walker) * (8 / bytes) + part; }},
                      action);
    }

    Code wild_access() {
        const std::string memory = pick({"a", "s", "s", "sums"});
        const Action action = pick({Action::Load, Action::Load, Action::Store, Action::StoreConstant, Action::Add});
        const std::uint32_t bytes = action == Action::Add ? 4 : pick({1U, 2U, 4U, 8U});
        const std::uint32_t limit = bytes_of(memory) / bytes + (chance(15) ? 9 : 0);
        return access(memory, bytes, mixed(pick({thread(), global(), block()}), limit), action);
    }

    Code barrier() {
        if (chance(mischief_)) return {};
        return {"__syncthreads();\n", [](Walker& walker) {
                    ++walker.at.barriers;
                    walker.at.warp_syncs = walker.at.half_warp_syncs = 0;
                }};
    }

    Code warp_sync(bool in_halves) {
        if (chance(mischief_)) return {};
        return {in_halves ? "__syncwarp(0xffffU << (t & 16));\n" : "__syncwarp();\n",
                [=](Walker& walker) { ++(in_halves ? walker.at.half_warp_syncs : walker.at.warp_syncs); }};
    }

    /// Each thread stores into its own slot, and reads another's.
    Code exchange() {
        const Code store = access_slot("s", thread(), Action::Store);
        if (chance(55)) {
            const Code load = access_slot("s", mixed(thread(), threads_), Action::Load);
            const Code first = store + barrier();
            return first + load + barrier();
        }
        const std::uint32_t distance = pick({1U, 3U, 8U, 16U});
        const bool in_halves = chance(distance < 16 ? 40 : mischief_);
        const Number partner{
            "min(t ^ " + to_string(distance) + ", " + to_string(threads_ - 1) + "U)",
            [=](const Walker& walker) { return std::min(walker.at.thread ^ distance, walker.threads - 1); }};
        const Code load = access_slot("s", partner, Action::Load);
        const Code first = store + warp_sync(in_halves);
        return first + load + warp_sync(in_halves);
    }

    Code branch(int depth, bool together) {
        const bool by_block = chance(30);
        const Number test = mixed(by_block ? block() : thread(), 2 + below(4));
        const Code yes = sequence(depth - 1, together && by_block);
        const Code no = chance(50) ? sequence(depth - 1, together && by_block) : Code{};
        return {"if (" + test.text + " != 0) {\n" + yes.text + "} else {\n" + no.text + "}\n",
                [=](Walker& walker) { (test.value(walker) != 0 ? yes : no).run(walker); }};
    }

    Code loop(int depth, bool together) {
        const bool by_block = chance(60);
        const Number turns = mixed(by_block ? block() : thread(), 4);
        const Code body = sequence(depth - 1, together && by_block);
        return {"{ unsigned turns = " + turns.text + ";\nfor (unsigned turn = 0; turn < turns; ++turn) {\n" +
                    body.text + "} }\n",
                [=](Walker& walker) {
                    const std::uint32_t outer = walker.turn;
                    const std::uint32_t count = turns.value(walker);
                    for (walker.turn = 0; walker.turn < count && !walker.has_left; ++walker.turn) body.run(walker);
                    walker.turn = outer;
                }};
    }

    /// `together` says that the whole block gets here, so that it may sync.
    Code statement(int depth, bool together) {
        if (chance(mischief_)) return wild_access();
        if (chance(mischief_ / 6)) {
            const Number test = mixed(thread(), 11);
            return {"if (" + test.text + " == 0) return;\n",
                    [=](Walker& walker) { walker.has_left = test.value(walker) == 0; }};
        }
        const std::uint32_t kind = below(10);
        if (kind < 2 && depth > 0) return branch(depth, together);
        if (kind < 4 && depth > 0) return loop(depth, together);
        if (kind < 6 && together) return exchange();
        if (kind == 6) return access("sums", 4, mixed(global(), 8), Action::Add);
        if (kind == 7)
            return access_slot("in", mixed(global(), all_), Action::Load) +
                   Code{"real = real * 0.75f + (total % 16) * 0.1f;\n"};
        return access_slot("a", global(), pick({Action::Load, Action::Store}));
    }

    Code sequence(int depth, bool together) {
        Code code;
        for (std::uint32_t count = 1 + below(2) + depth; count > 0; --count) code = code + statement(depth, together);
        return code;
    }

    std::mt19937 random_;
    std::uint32_t mischief_;  ///< How often, in percent, a sync is left out or an access goes anywhere.
    Dim3 block_, grid_;
    std::uint32_t threads_, all_;
};

}  // namespace

RandomKernel make_random_kernel(std::uint32_t seed) { return Generator(seed).make(); }

}  // namespace gridlens::test
