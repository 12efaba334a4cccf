<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>BlocksPage</name>
    <message>
        <source>SMs</source>
        <translation>SM</translation>
    </message>
    <message>
        <source>1 SM</source>
        <translation>1 个 SM</translation>
    </message>
    <message>
        <source>%1 SMs</source>
        <translation>%1 个 SM</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>In order</source>
        <translation>正序</translation>
    </message>
    <message>
        <source>Backwards</source>
        <translation>倒序</translation>
    </message>
    <message>
        <source>Shuffled</source>
        <translation>乱序</translation>
    </message>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>At %1: %2 running, %3 ended, %4 waiting</source>
        <translation>%1：%2 个运行中，%3 个已结束，%4 个等待中</translation>
    </message>
    <message>
        <source>Click an element to find its block.</source>
        <translation>点击一个元素，查看它所在的线程块。</translation>
    </message>
    <message>
        <source>Block %1 runs on SM %2, from %3 to %4.</source>
        <translation>线程块 %1 在 SM %2 上运行，从 %3 到 %4。</translation>
    </message>
    <message>
        <source>turn %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>%1 ran on %2 of %3 SMs. On average, a block took %4, and an SM held %5 at a time. A deeper blue means a fuller SM.</source>
        <translation>%1在 %3 个 SM 中的 %2 个上运行。平均每个线程块持续 %4，每个 SM 同时容纳 %5 个。蓝色越深，SM 越满。</translation>
    </message>
    <message>
        <source>That is only about %1 warps. These blocks finish faster than the GPU can start new ones, so fewer and larger blocks would be quicker.</source>
        <translation>这只相当于大约 %1 个线程束。这些线程块很快就结束，GPU 来不及启动新的，所以改用更少、更大的线程块会更快。</translation>
    </message>
    <message>
        <source>This is a model, not a measurement: each SM runs one block at a time, and every block takes one turn. The launch of %1 then ends at turn %2.</source>
        <translation>这是模型，不是实测：每个 SM 一次运行一个线程块，每个线程块用时一轮。这样，%1在第 %2 轮结束。</translation>
    </message>
    <message>
        <source>CUDA guarantees neither the number of SMs nor the order of blocks, so no block may wait for another or need its results. That is why one program can fill any GPU.</source>
        <translation>CUDA 既不保证 SM 的数量，也不保证线程块的执行顺序，所以线程块不能等待别的线程块，也不能依赖它们的结果。正因如此，同一个程序才能用满任何 GPU。</translation>
    </message>
    <message>
        <source>Here blocks race on %1, so the result would change with the number of SMs and the order of blocks.</source>
        <translation>这里的线程块在 %1 上有数据竞争，所以结果会随 SM 的数量和线程块的执行顺序而变。</translation>
    </message>
    <message>
        <source>At most %1 can be replayed.</source>
        <translation>最多只能回放 %1。</translation>
    </message>
    <message>
        <source>Recording…</source>
        <translation>正在记录…</translation>
    </message>
    <message>
        <source>Recording blocks needs an NVIDIA GPU, and no recording is stored for this exact source and launch.</source>
        <translation>记录线程块的调度需要 NVIDIA GPU，而这份源码和启动配置没有已存的记录。</translation>
    </message>
    <message>
        <source>Choose Model, which needs no recording.</source>
        <translation>可以改选“模型”，它不需要记录。</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Blocks along time</source>
        <translation>线程块随时间的分布</translation>
    </message>
</context>
<context>
    <name>CanvasMarks</name>
    <message>
        <source>No CUDA compiler was found</source>
        <translation>没有找到 CUDA 编译器</translation>
    </message>
    <message>
        <source>The button beside the code fetches one. That needs no GPU, and no password.</source>
        <translation>点击代码旁边的按钮即可下载。不需要显卡，也不需要密码。</translation>
    </message>
    <message>
        <source>This cannot run</source>
        <translation>无法运行</translation>
    </message>
    <message>
        <source>The picture comes as soon as the text below compiles.</source>
        <translation>下面的代码一旦编译通过，图像就会出现。</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>This cannot be drawn</source>
        <translation>无法绘制</translation>
    </message>
    <message>
        <source>No launch is open</source>
        <translation>没有打开任何启动</translation>
    </message>
    <message>
        <source>Run the program, and choose one of its launches from the list below.</source>
        <translation>先运行程序，再从下面的列表中选一次启动。</translation>
    </message>
</context>
<context>
    <name>CaptionPainter</name>
    <message>
        <source>%1 of %2 threads active</source>
        <translation>%2 个线程中 %1 个在工作</translation>
    </message>
    <message>
        <source>Thread %1 changes no value in this step.</source>
        <translation>线程 %1 在这一步没有改变任何值。</translation>
    </message>
    <message>
        <source>Thread %1 is idle in this step.</source>
        <translation>线程 %1 在这一步空闲。</translation>
    </message>
    <message>
        <source>Atomic updates queue up, so each thread builds on the one before.</source>
        <translation>原子更新排队进行，每个线程都在前一个的结果上继续。</translation>
    </message>
    <message>
        <source>read now</source>
        <translation>本步读取</translation>
    </message>
    <message>
        <source>written now</source>
        <translation>本步写入</translation>
    </message>
    <message>
        <source>the way into %1</source>
        <translation>%1 的来路</translation>
    </message>
    <message>
        <source>where %1 goes</source>
        <translation>%1 的去向</translation>
    </message>
    <message>
        <source>used as an index</source>
        <translation>用作下标</translation>
    </message>
    <message>
        <source>Thread %1 is idle, because %2 is true: %3.</source>
        <translation>线程 %1 空闲，因为 %2 成立：%3。</translation>
    </message>
    <message>
        <source>Thread %1 is idle, because %2 is false: %3.</source>
        <translation>线程 %1 空闲，因为 %2 不成立：%3。</translation>
    </message>
    <message>
        <source>No thread of this block touches %1.</source>
        <translation>这个线程块中没有线程访问 %1。</translation>
    </message>
    <message>
        <source>still to come</source>
        <translation>尚未发生</translation>
    </message>
    <message>
        <source>The coloured cells show which lane holds each element of the fragment.</source>
        <translation>彩色格子里的数字表示片段（fragment）的每个元素由哪个通道持有。</translation>
    </message>
    <message>
        <source>Those of lane %1 are framed. Click another thread on the left to see its elements.</source>
        <translation>加框的是通道 %1 持有的元素。单击左边的其他线程，可以查看它持有的元素。</translation>
    </message>
</context>
<context>
    <name>CaseTable</name>
    <message>
        <source>Test cases</source>
        <translation>测试用例</translation>
    </message>
    <message>
        <source>Add a case</source>
        <translation>添加用例</translation>
    </message>
    <message>
        <source>Remove the case</source>
        <translation>删除用例</translation>
    </message>
</context>
<context>
    <name>Causes</name>
    <message>
        <source>Grid and block are swapped: the launch has a grid of %1 and a block of %2. The grid comes first in &lt;&lt;&lt;grid, block&gt;&gt;&gt;.</source>
        <translation>网格和线程块写反了：这次启动的网格是 %1，线程块是 %2。在 &lt;&lt;&lt;grid, block&gt;&gt;&gt; 中网格在前。</translation>
    </message>
    <message>
        <source>One block cannot hold all the threads. Use smaller blocks, and launch more of them.</source>
        <translation>一个线程块装不下所有线程。请使用更多、更小的线程块。</translation>
    </message>
    <message>
        <source>The grid&apos;s x and y are swapped: it is %1, but the data needs %2.</source>
        <translation>网格的 x 和 y 写反了：现在是 %1，而数据需要 %2。</translation>
    </message>
    <message>
        <source>The grid has threads for only %1 of the %2. Round the grid size up to %3.</source>
        <translation>网格的线程只够处理 %2中的 %1 个。请把网格大小向上取整为 %3。</translation>
    </message>
    <message>
        <source>Along %1, the grid has threads for only %2 of the %3. Round the grid size up to %4.</source>
        <translation>沿 %1 方向，网格的线程只够处理 %3中的 %2 个。请把网格大小向上取整为 %4。</translation>
    </message>
    <message>
        <source>Width and height are swapped: the kernel is given %1 × %2, but the data is %2 × %1.</source>
        <translation>宽和高写反了：传给核函数的是 %1 × %2，而数据是 %2 × %1。</translation>
    </message>
    <message>
        <source>The shared memory size must be in bytes, but %1 is the number of elements. At %2 bytes each, they need %3 bytes.</source>
        <translation>共享内存的大小要以字节为单位，而 %1 是元素个数。每个元素占 %2 字节，一共需要 %3 字节。</translation>
    </message>
    <message>
        <source>The launch gives %1 bytes of shared memory, but the block needs %2.</source>
        <translation>这次启动只分配了 %1 字节共享内存，而线程块需要 %2 字节。</translation>
    </message>
    <message>
        <source>The block is %1, but the kernel expects a block that matches the shared array %2, which is %3.</source>
        <translation>线程块是 %1，但核函数要求线程块与共享数组 %2 的大小相匹配，而该数组是 %3。</translation>
    </message>
    <message>
        <source>The condition at line %1 is off by one: it lets a thread through when its two sides are equal. Use %2 instead of %3.</source>
        <translation>第 %1 行的条件有差一错误：两边相等时，线程也会通过检查。请用 %2 代替 %3。</translation>
    </message>
    <message>
        <source>No guard stops the extra threads: there are %1 threads along %2, but only %3. Check the index first, as in if (i &lt; n).</source>
        <translation>没有边界检查拦住多余的线程：沿 %2 方向有 %1 个线程，却只有 %3。请先检查索引，例如 if (i &lt; n)。</translation>
    </message>
    <message>
        <source>The guard checks only the combined index. A thread at %1 = %2 is past the end of a row of %3, so it lands in the next row. Check x and y separately.</source>
        <translation>边界检查只检查了合成后的一维索引。一行只有 %3 个元素，%1 = %2 的线程越过了行尾，落到了下一行。请分别检查 x 和 y。</translation>
    </message>
    <message>
        <source>Width and height are swapped in the guard: threads work on %2 columns and %1 rows, but the data has %1 columns and %2 rows.</source>
        <translation>边界检查里的宽和高写反了：线程处理的是 %2 列 %1 行，而数据是 %1 列 %2 行。</translation>
    </message>
    <message>
        <source>The thread for element %1 accesses its neighbour at index %2, which does not exist. Add a guard for the edges.</source>
        <translation>负责元素 %1 的线程访问了索引为 %2 的相邻元素，但这个元素并不存在。请为边缘元素加上边界检查。</translation>
    </message>
    <message>
        <source>An unsigned index went below zero, so −%1 wrapped around to %2. Add a guard for the first elements, or use a signed index.</source>
        <translation>无符号索引减到了零以下，−%1 回绕成了 %2。请为开头的元素加上边界检查，或改用有符号索引。</translation>
    </message>
    <message>
        <source>A __syncthreads() is missing: line %1 reads elements that other threads write in that same line. Split the line, and put a __syncthreads() between the reads and the write, and another after the write.</source>
        <translation>缺少 __syncthreads()：第 %1 行读取的元素，其他线程正在同一行写入。请把这一行拆开，在读取和写入之间加一个 __syncthreads()，写入之后再加一个。</translation>
    </message>
    <message>
        <source>A __syncthreads() is missing after the writes at line %1, before line %2 uses those elements.</source>
        <translation>第 %1 行的写入之后、第 %2 行使用这些元素之前，缺少 __syncthreads()。</translation>
    </message>
    <message>
        <source>A __syncthreads() is missing after the reads at line %1, before line %2 overwrites those elements.</source>
        <translation>第 %1 行的读取之后、第 %2 行覆盖这些元素之前，缺少 __syncthreads()。</translation>
    </message>
    <message>
        <source>Several threads read the same element of %1, change it and write it back, so some updates get lost. Use an atomic operation, such as atomicAdd.</source>
        <translation>多个线程读取 %1 的同一个元素，修改后再写回，因此有些更新会丢失。请使用原子操作，例如 atomicAdd。</translation>
    </message>
    <message>
        <source>Threads read elements of %1 that other blocks overwrite, and blocks cannot wait for each other. Write the results to a second buffer.</source>
        <translation>线程读取的 %1 元素会被其他线程块覆盖，而线程块之间无法互相等待。请把结果写入另一个缓冲区。</translation>
    </message>
    <message>
        <source>Width and height are swapped: the index moves by %1 per row, which comes from the height, but a row of %2 has %3.</source>
        <translation>宽和高写反了：每换一行，索引增加 %1，这是按高度算的，而 %2 的一行有 %3。</translation>
    </message>
    <message>
        <source>The row length is wrong: the index moves by %1 per row, which is the grid&apos;s width, but a row of %2 has %3.</source>
        <translation>行长度不对：每换一行，索引增加 %1，这是网格的宽度，而 %2 的一行有 %3。</translation>
    </message>
    <message>
        <source>The row length is wrong: the index moves by %1 per row, but a row of %2 has %3.</source>
        <translation>行长度不对：每换一行，索引增加 %1，而 %2 的一行有 %3。</translation>
    </message>
    <message>
        <source>Each thread&apos;s loop has a stride of %1, but the grid has %2, so several threads handle the same elements. Use a stride of gridDim.x * blockDim.x.</source>
        <translation>每个线程的循环步长是 %1，而网格有 %2，所以多个线程会处理相同的元素。步长应为 gridDim.x * blockDim.x。</translation>
    </message>
    <message>
        <source>The index ignores threadIdx.%1, so the %2 threads along a block&apos;s %1 all write the same element.</source>
        <translation>索引没有用到 threadIdx.%1，所以线程块内沿 %1 方向的 %2 个线程写的是同一个元素。</translation>
    </message>
    <message>
        <source>The index ignores blockIdx.%1, so the %2 blocks along the grid&apos;s %1 all write the same elements.</source>
        <translation>索引没有用到 blockIdx.%1，所以网格中沿 %1 方向的 %2 个线程块写的是同一批元素。</translation>
    </message>
    <message>
        <source>Along %1, each block starts %2 after the previous block, but spans %3 elements. Multiply blockIdx.%1 by blockDim.%1.</source>
        <translation>沿 %1 方向，相邻线程块的起点相差 %2，而每个线程块覆盖 %3 个元素。请把 blockIdx.%1 乘以 blockDim.%1。</translation>
    </message>
    <message>
        <source>Change %1 to %2</source>
        <translation>把 %1 改为 %2</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>Use grid %1 and block %2</source>
        <translation>使用网格 %1 和线程块 %2</translation>
    </message>
    <message>
        <source>Use grid %1</source>
        <translation>使用网格 %1</translation>
    </message>
    <message>
        <source>Use %1 bytes</source>
        <translation>使用 %1 字节</translation>
    </message>
    <message>
        <source>No awkward sizes were tried. Trying them needs a block that CUDA allows, and a size argument such as n or width.</source>
        <translation>没有尝试刁钻尺寸。要尝试，线程块必须符合 CUDA 的限制，核函数还要有 n 或 width 这样的尺寸参数。</translation>
    </message>
    <message>
        <source>All %1 awkward sizes ran without a finding.</source>
        <translation>全部 %1 种刁钻尺寸都没有发现问题。</translation>
    </message>
    <message>
        <source>The smallest awkward size that fails is %1.</source>
        <translation>出问题的最小尺寸是 %1。</translation>
    </message>
    <message>
        <source>%1 matches the reference %2, within a tolerance of %3.</source>
        <translation>%1 与参考 %2 的结果一致，容差为 %3。</translation>
    </message>
    <message>
        <source>It was written by %1.</source>
        <translation>它由%1 写入。</translation>
    </message>
    <message>
        <source>No thread wrote it.</source>
        <translation>没有线程写入它。</translation>
    </message>
    <message>
        <source>%1 differs from the reference %2 in %3. The first is %4, which is %5 but should be %6.</source>
        <translation>%1 与参考 %2 的结果有 %3不同。第一个是 %4，它的值是 %5，应为 %6。</translation>
    </message>
    <message>
        <source>The condition at line %1 joins its tests with %2, so it lets through threads that only one of the tests should stop. Use %3 instead.</source>
        <translation>第 %1 行的条件用 %2 连接各项判断，结果放过了本该被其中一项拦下的线程。请改用 %3。</translation>
    </message>
    <message>
        <source>Line %1 has %2 where %3 is probably meant. With that one change, all findings go away.</source>
        <translation>第 %1 行写的是 %2，本意多半是 %3。只改这一处，所有问题都会消失。</translation>
    </message>
    <message>
        <source>The fence at line %1 does not make other blocks wait, so they may read %2 before it is complete. End the kernel there, and read the result in a second kernel.</source>
        <translation>第 %1 行的内存栅栏不会让其他线程块等待，所以它们可能在 %2 算完之前就去读取。请让核函数在这里结束，再用第二个核函数读取结果。</translation>
    </message>
    <message>
        <source>%1 holds %2 values for each pixel, but the index moves by 1 from one pixel to the next. Multiply the pixel&apos;s index by %2, and then add the channel.</source>
        <translation>%1 中每个像素有 %2 个值，但从一个像素到下一个像素，索引只增加 1。请先把像素的索引乘以 %2，再加上颜色分量的序号。</translation>
    </message>
    <message>
        <source>Line %1 moves %2 by %3 in each iteration, which is along a row. To move down by that many rows, multiply the step by the row length, which is %4.</source>
        <translation>第 %1 行每次迭代把 %2 移动 %3，这是沿着一行在走。要向下移动这么多行，请把步长乘以一行的长度 %4。</translation>
    </message>
    <message>
        <source>The index moves by %1 per row, which is a row&apos;s length in bytes. An index counts elements, so divide the row length by %2.</source>
        <translation>索引每行增加 %1，这是一行的字节数。索引以元素为单位，所以请把行的长度除以 %2。</translation>
    </message>
    <message>
        <source>The address moves by %1 bytes per row, but that is a row&apos;s length in elements. Multiply the row length by %2, the size of an element.</source>
        <translation>地址每行只增加 %1 字节，可这是一行的元素个数。请把行的长度乘以元素的大小 %2。</translation>
    </message>
    <message>
        <source>The arithmetic at line %1 has only 32 bits, so the index %2 wrapped around to %3. Cast one factor to size_t before multiplying, and keep the index in a size_t.</source>
        <translation>第 %1 行的运算只有 32 位，所以索引 %2 溢出后变成了 %3。请在相乘之前把其中一个因数转换为 size_t，并用 size_t 保存索引。</translation>
    </message>
    <message>
        <source>Line %1 allocates %2 bytes for %3, but that is the number of elements. Multiply it by the size of an element, which is %4 bytes, with sizeof.</source>
        <translation>第 %1 行为 %3 分配了 %2 字节，可这个数是元素的个数。请用 sizeof 乘上元素的大小（%4 字节）。</translation>
    </message>
    <message>
        <source>Line %1 sets only %2 bytes of %3, but that is the number of elements. Multiply it by the size of an element, which is %4 bytes, with sizeof.</source>
        <translation>第 %1 行只设置了 %3 的 %2 字节，可这个数是元素的个数。请用 sizeof 乘上元素的大小（%4 字节）。</translation>
    </message>
    <message>
        <source>Line %1 gives the kernel a size of %2, which is the size of %3 in bytes. The kernel counts elements, so divide it by %4.</source>
        <translation>第 %1 行传给核函数的大小是 %2，这是 %3 的字节数。核函数按元素计数，所以请把它除以 %4。</translation>
    </message>
    <message>
        <source>%1 of %2 (%3)</source>
        <translation>%2 的 %1（%3）</translation>
    </message>
    <message>
        <source>No buffer&apos;s data went into %1.</source>
        <translation>%1 没有用到任何缓冲区的数据。</translation>
    </message>
    <message>
        <source>%1 is made from %2.</source>
        <translation>%1 来自 %2。</translation>
    </message>
    <message>
        <source>The result is shifted: element i holds what element i + %1 should.</source>
        <translation>结果错位了：元素 i 中放的是元素 i + %1 应有的值。</translation>
    </message>
    <message>
        <source>The result is shifted: element i holds what element i − %1 should.</source>
        <translation>结果错位了：元素 i 中放的是元素 i − %1 应有的值。</translation>
    </message>
    <message>
        <source>The result is transposed: its rows and columns are swapped.</source>
        <translation>结果被转置了：行和列对调了。</translation>
    </message>
    <message>
        <source>Only elements on the edges are wrong.</source>
        <translation>只有边缘上的元素是错的。</translation>
    </message>
    <message>
        <source>Only each block&apos;s last element along x is wrong.</source>
        <translation>只有每个线程块在 x 方向上的最后一个元素是错的。</translation>
    </message>
    <message>
        <source>The result is right for the first %1, and wrong from there on.</source>
        <translation>前 %1的结果正确，从那以后就错了。</translation>
    </message>
    <message>
        <source>Change %1 to %2 in line %3</source>
        <translation>把第 %3 行的 %1 改为 %2</translation>
    </message>
    <message>
        <source>The kernel is right while %1 is a multiple of %2.</source>
        <translation>只有当 %1 是 %2 的倍数时，这个核函数才正确。</translation>
    </message>
    <message>
        <source>One block has to cover all of %1, so %1 was taken to be %2.</source>
        <translation>一个线程块必须覆盖整个 %1，所以 %1 取为 %2。</translation>
    </message>
    <message>
        <source>The inputs of %1 could not be followed.</source>
        <translation>无法追踪 %1 的输入。</translation>
    </message>
    <message>
        <source>The value that %1 starts with goes into no result.</source>
        <translation>%1 的初始值没有进入任何结果。</translation>
    </message>
    <message>
        <source>%1 goes into %2.</source>
        <translation>%1 进入了 %2。</translation>
    </message>
    <message>
        <source>The %1 awkward sizes showed nothing new. The findings at the current size still stand.</source>
        <translation>%1 种刁钻尺寸没有暴露新的问题。当前尺寸下的问题仍然存在。</translation>
    </message>
</context>
<context>
    <name>Chapters</name>
    <message>
        <source>A first course in CUDA</source>
        <translation>CUDA 入门课程</translation>
    </message>
    <message>
        <source>1. First kernels</source>
        <translation>1. 第一个核函数</translation>
    </message>
    <message>
        <source>2. Images and volumes</source>
        <translation>2. 图像与体数据</translation>
    </message>
    <message>
        <source>3. Warps and memory</source>
        <translation>3. 线程束与内存</translation>
    </message>
    <message>
        <source>4. Timing, testing and debugging</source>
        <translation>4. 计时、测试与调试</translation>
    </message>
    <message>
        <source>5. Reusing data</source>
        <translation>5. 重用数据</translation>
    </message>
    <message>
        <source>6. Combining values</source>
        <translation>6. 合并数值</translation>
    </message>
    <message>
        <source>7. Sparse data and streams</source>
        <translation>7. 稀疏数据与流</translation>
    </message>
</context>
<context>
    <name>ComparisonDrawer</name>
    <message>
        <source>Your %1</source>
        <translation>你的 %1</translation>
    </message>
    <message>
        <source>Expected %1</source>
        <translation>正确的 %1</translation>
    </message>
    <message>
        <source>Difference: %1 of %2 wrong</source>
        <translation>差异：%2 个中错了 %1 个</translation>
    </message>
</context>
<context>
    <name>Costs</name>
    <message>
        <source>Global memory is read and written in whole sectors of 32 bytes.</source>
        <translation>全局内存以 32 字节的扇区为单位读写。</translation>
    </message>
    <message>
        <source>These lanes use every byte of their %1, so the request is coalesced.</source>
        <translation>这些通道用上了 %1的每个字节，所以这次请求是合并访问。</translation>
    </message>
    <message>
        <source>These lanes need only %1, but even that takes %2.</source>
        <translation>这些通道只需要 %1，但最少也要传输 %2。</translation>
    </message>
    <message>
        <source>These lanes use %1, spread over %2. Side by side, the same bytes would fit in %3. So %4 of the bytes moved are wasted.</source>
        <translation>这些通道用到的 %1分散在 %2里；如果连续存放，%3 个扇区就够了。所以传输的字节有 %4 被浪费。</translation>
    </message>
    <message>
        <source>A block of %1 leaves %2 of the 32 lanes in its last warp empty, and an empty lane costs as much as a working one.</source>
        <translation>线程块有 %1，最后一个线程束的 32 个通道里有 %2 个是空的，而空通道和工作的通道开销一样。</translation>
    </message>
    <message>
        <source>Make the block size a multiple of 32.</source>
        <translation>请把线程块的大小取为 32 的倍数。</translation>
    </message>
    <message>
        <source>The launch also has %1, and the GPU needs time to start each one. Use 128 threads or more per block.</source>
        <translation>而且这次启动有 %1，GPU 启动每个线程块都要花时间。每个线程块请至少用 128 个线程。</translation>
    </message>
    <message>
        <source>Shared memory is split into 32 banks, and each bank serves one word at a time.</source>
        <translation>共享内存分为 32 个存储体，每个存储体一次只能提供一个字。</translation>
    </message>
    <message>
        <source>No two of these lanes need different words from the same bank, so one turn (a wavefront) serves them all.</source>
        <translation>这些通道没有访问同一存储体的不同字，所以一轮（一个波前）就能全部完成。</translation>
    </message>
    <message>
        <source>There is no bank conflict. These elements are wide, and one turn (a wavefront) carries only 128 bytes.</source>
        <translation>没有存储体冲突。只是这些元素比较宽，而一轮（一个波前）只能传 128 字节。</translation>
    </message>
    <message>
        <source>These lanes need different words from the same bank, so they take turns: %1 instead of %2. Padding each row by one element often spreads them over the banks.</source>
        <translation>这些通道访问同一存储体的不同字，只能轮流进行：需要 %1，而本来只需 %2 个。给每行多加一个元素，往往能把访问错开到不同的存储体。</translation>
    </message>
    <message>
        <source>Uncoalesced</source>
        <translation>未合并访问</translation>
    </message>
    <message>
        <source>Bank conflict</source>
        <translation>存储体冲突</translation>
    </message>
    <message>
        <source>Partial warp</source>
        <translation>不完整的线程束</translation>
    </message>
    <message>
        <source>Idle blocks</source>
        <translation>空闲线程块</translation>
    </message>
    <message>
        <source>Spill</source>
        <translation>寄存器溢出</translation>
    </message>
    <message>
        <source>%1 with %2 per request, where %3 would be enough, so %4 of the bytes moved are wasted. Let neighbouring threads access neighbouring elements.</source>
        <translation>%1时，每次请求要传输 %2，而本来 %3 个就够了，所以传输的字节有 %4 被浪费。请让相邻的线程访问相邻的元素。</translation>
    </message>
    <message>
        <source>%1 in %2 per request, where %3 would be enough. Threads of a warp need different words from the same bank, so they take turns.</source>
        <translation>%1时，每次请求需要 %2，而本来 %3 个就够了。线程束里的线程访问了同一存储体的不同字，只能轮流进行。</translation>
    </message>
    <message>
        <source>In %1 of %2, no thread does any work. A smaller grid would give the same result.</source>
        <translation>%2中，有 %1 个里的线程全都无事可做。用更小的网格也能得到同样的结果。</translation>
    </message>
    <message>
        <source>There are not enough registers, so each thread&apos;s code stores %1 of its values in local memory, which is slower.</source>
        <translation>寄存器不够用，每个线程的代码要把 %1的值存到较慢的局部内存里。</translation>
    </message>
    <message>
        <source>Line %1 reads “%2”</source>
        <translation>第 %1 行读取“%2”</translation>
    </message>
    <message>
        <source>Line %1 writes “%2”</source>
        <translation>第 %1 行写入“%2”</translation>
    </message>
    <message>
        <source>Line %1 updates “%2”</source>
        <translation>第 %1 行更新“%2”</translation>
    </message>
    <message>
        <source>local memory</source>
        <translation>局部内存</translation>
    </message>
    <message>
        <source>1 sector</source>
        <translation>1 个扇区</translation>
    </message>
    <message>
        <source>%1 sectors</source>
        <translation>%1 个扇区</translation>
    </message>
    <message>
        <source>1 wavefront</source>
        <translation>1 个波前</translation>
    </message>
    <message>
        <source>%1 wavefronts</source>
        <translation>%1 个波前</translation>
    </message>
    <message>
        <source>1 address</source>
        <translation>1 个地址</translation>
    </message>
    <message>
        <source>%1 addresses</source>
        <translation>%1 个地址</translation>
    </message>
    <message>
        <source>Constant memory serves one address at a time, to all the lanes that read that address.</source>
        <translation>常量内存一次只提供一个地址的值，读取该地址的所有通道同时得到它。</translation>
    </message>
    <message>
        <source>Each thread has its own local memory. The GPU interleaves these memories, so lanes that use the same index access neighbouring addresses.</source>
        <translation>每个线程都有自己的局部内存。GPU 把它们交错存放，所以各通道使用相同索引时，访问的是相邻的地址。</translation>
    </message>
    <message>
        <source>Global memory: %1 in %2, %3 of their bytes used</source>
        <translation>全局内存：%2共 %1，其中 %3 的字节被用到</translation>
    </message>
    <message>
        <source>Shared memory: %1 in %2</source>
        <translation>共享内存：%2共 %1</translation>
    </message>
    <message>
        <source>Warp slots</source>
        <translation>线程束槽位</translation>
    </message>
    <message>
        <source>Block slots</source>
        <translation>线程块槽位</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>Barriers</source>
        <translation>栅栏</translation>
    </message>
    <message>
        <source>Not even one block fits: a block needs more registers than an SM has, so the launch would fail.</source>
        <translation>连一个线程块都放不下：它需要的寄存器比一个 SM 拥有的还多，启动会失败。</translation>
    </message>
    <message>
        <source>Every warp slot is taken. While one warp waits for memory, the SM runs another.</source>
        <translation>所有线程束槽位都已占满。一个线程束等待访存时，SM 就去执行另一个。</translation>
    </message>
    <message>
        <source>Warp slots are the limit: after %1, too few slots are left for another block. Smaller blocks would fill them.</source>
        <translation>受限于线程束槽位：放下 %1后，剩余的槽位不够再放一个线程块。改用更小的线程块可以填满它们。</translation>
    </message>
    <message>
        <source>Block slots are the limit: an SM holds only %1, however small they are. With larger blocks, it would hold more warps.</source>
        <translation>受限于线程块槽位：不管线程块多小，一个 SM 只能容纳 %1。改用更大的线程块，SM 就能容纳更多线程束。</translation>
    </message>
    <message>
        <source>Registers are the limit: an SM has enough for %1. A register cap would make room for more, but may cause spills.</source>
        <translation>受限于寄存器：一个 SM 的寄存器只够 %1使用。限制每个线程的寄存器数量可以多放几个线程块，但可能导致寄存器溢出。</translation>
    </message>
    <message>
        <source>Shared memory is the limit: an SM has enough for %1. More warps would fit with less shared memory per block, or with larger blocks.</source>
        <translation>受限于共享内存：一个 SM 的共享内存只够 %1使用。减少每个线程块的用量或增大线程块，就能容纳更多线程束。</translation>
    </message>
    <message>
        <source>Named barriers are the limit: an SM has enough for %1.</source>
        <translation>受限于命名栅栏：一个 SM 的命名栅栏只够 %1使用。</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>并列</translation>
    </message>
    <message>
        <source>%1 is fastest, at %2.</source>
        <translation>%1 最快，用时 %2。</translation>
    </message>
    <message>
        <source>One more shape ties with it, within measurement noise.</source>
        <translation>另有一种形状与它并列，差别在测量误差之内。</translation>
    </message>
    <message>
        <source>%1 more shapes tie with it, within measurement noise.</source>
        <translation>另有 %1 种形状与它并列，差别在测量误差之内。</translation>
    </message>
</context>
<context>
    <name>DataLabels</name>
    <message>
        <source>b %1</source>
        <translation>块 %1</translation>
    </message>
    <message>
        <source>t %1</source>
        <translation>线 %1</translation>
    </message>
    <message>
        <source>%1×</source>
        <translation>%1×</translation>
    </message>
    <message>
        <source>%1 of 32</source>
        <translation>%1 / 32</translation>
    </message>
    <message>
        <source>w %1</source>
        <translation>束 %1</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>线程块 %1</translation>
    </message>
</context>
<context>
    <name>Doctor</name>
    <message>
        <source>Toolkit</source>
        <translation>工具包</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>驱动</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>OpenGL</source>
        <translation>OpenGL</translation>
    </message>
    <message>
        <source>Interop</source>
        <translation>互操作</translation>
    </message>
    <message>
        <source>Not tried: it needs both a GPU and OpenGL.</source>
        <translation>未尝试：需要同时有 GPU 和 OpenGL。</translation>
    </message>
    <message>
        <source>NVRTC %1, from %2</source>
        <translation>NVRTC %1，来自 %2</translation>
    </message>
    <message>
        <source>no nvcc, so host code is skipped and only kernels are compiled</source>
        <translation>没有 nvcc，所以会略过主机代码，只编译核函数</translation>
    </message>
    <message>
        <source>nvcc is %1</source>
        <translation>nvcc 位于 %1</translation>
    </message>
    <message>
        <source>Supports CUDA up to %1</source>
        <translation>最高支持 CUDA %1</translation>
    </message>
    <message>
        <source>%1, compute capability %2.%3, %4 SMs, %5</source>
        <translation>%1，计算能力 %2.%3，%4 个 SM，%5</translation>
    </message>
    <message>
        <source>The GPU engine traced a trial launch of %1.</source>
        <translation>GPU 引擎跟踪了一次 %1的试运行。</translation>
    </message>
    <message>
        <source>The CPU engine traced a trial launch of %1, and can use %2 cores.</source>
        <translation>CPU 引擎跟踪了一次 %1的试运行，可用 %2 个核心。</translation>
    </message>
    <message>
        <source>Pictures go from CUDA straight to OpenGL.</source>
        <translation>图像从 CUDA 直接送到 OpenGL。</translation>
    </message>
    <message>
        <source>host code is built by clang, in %1</source>
        <translation>主机代码由 clang 构建，位于 %1</translation>
    </message>
</context>
<context>
    <name>Errors</name>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2 MiB for such files.</source>
        <translation>%1 超过了此类文件 %2 MiB 的上限。</translation>
    </message>
    <message>
        <source>%1 is not a file that gridlens opens. Give a .gridlens file, or a .cu or .ptx file that holds text.</source>
        <translation>gridlens 打不开 %1。请提供 .gridlens 文件，或文本格式的 .cu、.ptx 文件。</translation>
    </message>
    <message>
        <source>%1 cannot be opened as a PNG or JPEG picture: %2.</source>
        <translation>无法把 %1 作为 PNG 或 JPEG 图像打开：%2。</translation>
    </message>
    <message>
        <source>%1 cannot be opened as a NumPy .npy file: %2.</source>
        <translation>无法把 %1 作为 NumPy 的 .npy 文件打开：%2。</translation>
    </message>
    <message>
        <source>%1 is damaged or is not a gridlens file (%2). The file was not changed.</source>
        <translation>%1 已损坏或不是 gridlens 文件（%2）。文件未被改动。</translation>
    </message>
    <message>
        <source>%1 was saved by a newer gridlens, in format %2, but this version reads only up to format %3. The file was not changed.</source>
        <translation>%1 由更新的 gridlens 以格式 %2 保存，当前版本最高只能读取格式 %3。文件未被改动。</translation>
    </message>
    <message>
        <source>The %2 numbers given for %1 do not divide into whole elements of type %3.</source>
        <translation>为 %1 提供的 %2 个数凑不成整数个 %3 元素。</translation>
    </message>
    <message>
        <source>The data for %1 contains %2, which does not fit in the type %3.</source>
        <translation>%1 的数据里有 %2，%3 类型无法表示这个值。</translation>
    </message>
    <message>
        <source>Cannot save %1. A buffer can be saved only as .npy, .png or .jpg.</source>
        <translation>无法保存 %1。缓冲区只能保存为 .npy、.png 或 .jpg。</translation>
    </message>
    <message>
        <source>“%1” does not name a buffer and a file. Write BUFFER=PATH, such as out=result.npy.</source>
        <translation>“%1”没有给出缓冲区和文件。请写成 BUFFER=PATH，例如 out=result.npy。</translation>
    </message>
    <message>
        <source>The formula has no variable named %1. It has: %2.</source>
        <translation>公式里没有名为 %1 的变量。现有变量：%2。</translation>
    </message>
    <message>
        <source>There is no form %1. The formula&apos;s last form is number %2.</source>
        <translation>没有第 %1 种写法。这个公式共有 %2 种。</translation>
    </message>
    <message>
        <source>%1 applies only to a bare index formula, but this file contains a kernel.</source>
        <translation>%1 只适用于单独的索引公式，而这个文件里是核函数。</translation>
    </message>
    <message>
        <source>%1 has text that is not code. The window can repair it with one click.</source>
        <translation>%1 中有不是代码的文字。在窗口里可以一键修复。</translation>
    </message>
    <message>
        <source>The header %2 was not found. Add its folder with -I FOLDER, or in the window with “Add its folder”.
%1</source>
        <translation>找不到头文件 %2。请用 -I FOLDER 添加它所在的文件夹，或在窗口里点“添加所在文件夹”。
%1</translation>
    </message>
    <message>
        <source>threadIdx, blockIdx, blockDim and gridDim each have the parts x, y and z. Name the one that you mean, as in blockIdx.x.
%1</source>
        <translation>threadIdx、blockIdx、blockDim 和 gridDim 各有 x、y、z 三个分量。请指明要用哪一个，例如 blockIdx.x。
%1</translation>
    </message>
    <message>
        <source>There is no function or kernel named %1 to compare with. The file has: %2.</source>
        <translation>没有名为 %1 的函数或核函数可供比较。文件里有：%2。</translation>
    </message>
    <message>
        <source>The reference %1 has a parameter %2 that matches none of the kernel&apos;s. Give both functions the same parameter names.</source>
        <translation>参考实现 %1 的参数 %2 在核函数里没有对应的参数。请让两个函数的参数同名。</translation>
    </message>
    <message>
        <source>The reference %1 has an error of its own: %2, at line %3.</source>
        <translation>参考实现 %1 本身有错误：%2，位于第 %3 行。</translation>
    </message>
    <message>
        <source>The shape of %1 is %2, but the shape of the reference is %3.</source>
        <translation>%1 的形状是 %2，而参考数据的形状是 %3。</translation>
    </message>
    <message>
        <source>“%1” is not a number that %2 can take. Give a whole number from 0 to 4294967295.</source>
        <translation>“%1”不是 %2 可以接受的数。请给出 0 到 4294967295 之间的整数。</translation>
    </message>
    <message>
        <source>“%1” is not a shape for %2. Give up to three whole numbers, such as 256, 16x16 or 8,8,4.</source>
        <translation>“%1”不是 %2 的有效形状。请给出至多三个整数，例如 256、16x16 或 8,8,4。</translation>
    </message>
    <message>
        <source>The buffer %1 needs at least one element.</source>
        <translation>缓冲区 %1 至少要有一个元素。</translation>
    </message>
    <message>
        <source>“%1” is not an argument. Write NAME=VALUE, such as n=1000 or in=1024x768.</source>
        <translation>“%1”不是有效的参数。请写成 NAME=VALUE，例如 n=1000 或 in=1024x768。</translation>
    </message>
    <message>
        <source>“%1” is not an element. Write BUFFER:X[,Y[,Z]], such as out:37,21.</source>
        <translation>“%1”不是有效的元素。请写成 BUFFER:X[,Y[,Z]]，例如 out:37,21。</translation>
    </message>
    <message>
        <source>“%1” is not a value for %2, whose type is %3.</source>
        <translation>“%1”不是 %2 的有效值，它的类型是 %3。</translation>
    </message>
    <message>
        <source>The kernel has no parameter named %1. It has: %2.</source>
        <translation>核函数没有名为 %1 的参数。现有参数：%2。</translation>
    </message>
    <message>
        <source>The kernel has no buffer named %1. It has: %2.</source>
        <translation>核函数没有名为 %1 的缓冲区。现有缓冲区：%2。</translation>
    </message>
    <message>
        <source>That element is outside %1, whose shape is %2.</source>
        <translation>这个元素在 %1 之外，它的形状是 %2。</translation>
    </message>
    <message>
        <source>There is no owner map to draw, because the kernel wrote to no buffer.</source>
        <translation>核函数没有写入任何缓冲区，所以没有归属图可画。</translation>
    </message>
    <message>
        <source>“%1” is not a compute capability. Write it as 8.6 or sm_86.</source>
        <translation>“%1”不是有效的计算能力。请写成 8.6 或 sm_86。</translation>
    </message>
    <message>
        <source>Compute capability %1 is not available. This CUDA Toolkit supports: %2.</source>
        <translation>计算能力 %1 不可用。当前的 CUDA 工具包支持：%2。</translation>
    </message>
    <message>
        <source>“%1” is not a valid register cap. Give a number from %2 to %3.</source>
        <translation>“%1”不是有效的寄存器上限。请给出 %2 到 %3 之间的数。</translation>
    </message>
    <message>
        <source>Cannot write measurements to %1. Give a name that ends in .gridtimes.</source>
        <translation>测量结果不能写入 %1。文件名应以 .gridtimes 结尾。</translation>
    </message>
    <message>
        <source>%1 is damaged, or was not made by gridlens measure (%2).</source>
        <translation>%1 已损坏，或不是由 gridlens measure 生成的（%2）。</translation>
    </message>
    <message>
        <source>%1 was made by a newer gridlens, in format %2, but this version reads only up to format %3.</source>
        <translation>%1 由更新的 gridlens 以格式 %2 生成，当前版本最高只能读取格式 %3。</translation>
    </message>
    <message>
        <source>The CUDA compiler library NVRTC 12 or 13 could not be loaded (%1). Install the CUDA Toolkit, set GRIDLENS_CUDA to its folder, or run “gridlens fetch-toolkit” to download the compiler into your own folder.</source>
        <translation>无法加载 CUDA 编译库 NVRTC 12 或 13（%1）。请安装 CUDA 工具包、把 GRIDLENS_CUDA 设为它的文件夹，或运行“gridlens fetch-toolkit”把它下载到你自己的文件夹。</translation>
    </message>
    <message>
        <source>The kernel does not compile.
%1</source>
        <translation>核函数无法编译。
%1</translation>
    </message>
    <message>
        <source>The compiler crashed, ran out of memory or took more than %1 s, and was stopped.</source>
        <translation>编译器崩溃、内存耗尽或用时超过 %1 秒，已被终止。</translation>
    </message>
    <message>
        <source>%1 contains no kernel and no index formula. A kernel is a __global__ function.</source>
        <translation>%1 里既没有核函数，也没有索引公式。核函数是用 __global__ 标记的函数。</translation>
    </message>
    <message>
        <source>There is no kernel named %1. The file has: %2. A template needs its arguments, as in &apos;scale&lt;float&gt;&apos;.</source>
        <translation>没有名为 %1 的核函数。文件里有：%2。模板需要带上实参，例如 &apos;scale&lt;float&gt;&apos;。</translation>
    </message>
    <message>
        <source>Choose a kernel with --kernel. The file has: %1.</source>
        <translation>请用 --kernel 选择一个核函数。文件里有：%1。</translation>
    </message>
    <message>
        <source>The parameter %1 has the type %2. gridlens can pass only numbers, pointers and plain structs made of those.</source>
        <translation>参数 %1 的类型是 %2。gridlens 只能传递数值、指针以及由它们组成的普通结构体。</translation>
    </message>
    <message>
        <source>The compiler&apos;s PTX could not be read at line %1, near “%2”.</source>
        <translation>编译器生成的 PTX 在第 %1 行“%2”附近无法解析。</translation>
    </message>
    <message>
        <source>The kernel&apos;s parameters could not be read from the compiler&apos;s debug information.</source>
        <translation>无法从编译器的调试信息中读出核函数的参数。</translation>
    </message>
    <message>
        <source>gridlens cannot run the instruction “%1”, which line %2 needs.</source>
        <translation>gridlens 无法执行第 %2 行需要的指令“%1”。</translation>
    </message>
    <message>
        <source>The buffer %1 is larger than the limit of %2 elements.</source>
        <translation>缓冲区 %1 超过了 %2 个元素的上限。</translation>
    </message>
    <message>
        <source>The kernel uses more buffers and variables than the limit of %1.</source>
        <translation>核函数使用的缓冲区和变量超过了 %1 个的上限。</translation>
    </message>
    <message>
        <source>The kernel needs more than the limit of %1 KiB of local memory per thread.</source>
        <translation>核函数需要的局部内存超过了每线程 %1 KiB 的上限。</translation>
    </message>
    <message>
        <source>The OpenGL driver has no room for this buffer. “gridlens check” can still trace it.</source>
        <translation>OpenGL 驱动容纳不下这个缓冲区。“gridlens check”仍然可以跟踪它。</translation>
    </message>
    <message>
        <source>%1 has no main(), so there is no program to run. Use “gridlens check” to run one of its kernels.</source>
        <translation>%1 没有 main()，所以没有程序可运行。请用“gridlens check”运行其中的一个核函数。</translation>
    </message>
    <message>
        <source>%1 is not an exercise. Give an exercise&apos;s .gridlens file, or the name of a built-in exercise from “gridlens grade --list”.</source>
        <translation>%1 不是练习。请给出练习的 .gridlens 文件或内置练习的名称，名称可用 gridlens grade --list 查看。</translation>
    </message>
    <message>
        <source>The exercise&apos;s own solution fails on case %1, so the exercise cannot be used to grade answers.</source>
        <translation>这道练习的参考答案没有通过第 %1 个用例，所以无法用它来评判作答。</translation>
    </message>
    <message>
        <source>The program could not be linked:
%1</source>
        <translation>程序无法链接：
%1</translation>
    </message>
    <message>
        <source>The program was stopped at line %2, because gridlens does not support %1.</source>
        <translation>程序在第 %2 行被终止，因为 gridlens 不支持 %1。</translation>
    </message>
    <message>
        <source>The program was stopped at the limit of %1 allocations, copies and launches.</source>
        <translation>程序的分配、拷贝和启动达到了 %1 次的上限，已被终止。</translation>
    </message>
    <message>
        <source>The program could not be started: %1.</source>
        <translation>程序无法启动：%1。</translation>
    </message>
    <message>
        <source>There is not enough memory for this launch. Try smaller buffers.</source>
        <translation>内存不足，无法完成这次启动。请试试更小的缓冲区。</translation>
    </message>
    <message>
        <source>This launch needs %1 MiB more memory, and only %2 MiB are free. Try smaller buffers.</source>
        <translation>这次启动还需要 %1 MiB 内存，但只剩 %2 MiB 可用。请试试更小的缓冲区。</translation>
    </message>
    <message>
        <source>Brackets are nested deeper than the limit of %1, at line %2.</source>
        <translation>第 %2 行的括号嵌套超过了 %1 层的上限。</translation>
    </message>
    <message>
        <source>You stopped the run. Change the code or the launch to run it again.</source>
        <translation>你已停止运行。修改代码或启动配置后会重新运行。</translation>
    </message>
    <message>
        <source>The graphics driver keeps resetting OpenGL, so nothing can be drawn. Save your work and restart gridlens.</source>
        <translation>显卡驱动不断重置 OpenGL，因此无法绘图。请保存你的工作，然后重启 gridlens。</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed.</source>
        <translation>没有安装 NVIDIA 驱动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver found no usable GPU (%1).</source>
        <translation>NVIDIA 驱动没有找到可用的 GPU（%1）。</translation>
    </message>
    <message>
        <source>No GPU is in use. Everything except timing works without one. If you have an NVIDIA GPU, install its driver.</source>
        <translation>没有使用 GPU。除计时外，所有功能都不需要 GPU。如果你有 NVIDIA GPU，请安装它的驱动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver supports CUDA up to %1, but the compiler is CUDA %2. Update the driver, or install the CUDA %1 Toolkit and set GRIDLENS_CUDA to its folder.</source>
        <translation>NVIDIA 驱动最高支持 CUDA %1，而编译器是 CUDA %2。请更新驱动，或安装 CUDA %1 工具包并把 GRIDLENS_CUDA 设为它的文件夹。</translation>
    </message>
    <message>
        <source>CUDA %2 cannot compile for the %1. Install CUDA 12 and set GRIDLENS_CUDA to its folder.</source>
        <translation>CUDA %2 无法为 %1 编译。请安装 CUDA 12 并把 GRIDLENS_CUDA 设为它的文件夹。</translation>
    </message>
    <message>
        <source>The GPU does not have enough free memory for this launch.</source>
        <translation>GPU 的可用显存不足，无法完成这次启动。</translation>
    </message>
    <message>
        <source>The GPU reported the error %1 in the call %2.</source>
        <translation>GPU 在调用 %2 时报错：%1。</translation>
    </message>
    <message>
        <source>The GPU did not respond for %1 s.</source>
        <translation>GPU 已有 %1 秒没有响应。</translation>
    </message>
    <message>
        <source>The debug build (-G) needs more steps, time or memory than a launch is allowed.</source>
        <translation>调试构建（-G）所需的步数、时间或内存超过了一次启动的上限。</translation>
    </message>
    <message>
        <source>This GPU also drives a display, which limits how long a kernel may run. A block of this launch takes longer than that.</source>
        <translation>这块 GPU 还连着显示器，所以核函数的运行时间有上限，而这次启动中一个线程块的耗时就超过了它。</translation>
    </message>
    <message>
        <source>OpenGL does not run on the GPU that CUDA uses (%1), so pictures are copied through the host. On a laptop with two GPUs, start with __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia. WSL2 and forwarded displays do not support CUDA-OpenGL interop.</source>
        <translation>OpenGL 没有运行在 CUDA 所用的 GPU 上（%1），所以图像要经主机中转。在双显卡笔记本上，启动时请加上 __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia。WSL2 和转发的显示不支持 CUDA-OpenGL 互操作。</translation>
    </message>
    <message>
        <source>GRIDLENS_NO_INTEROP is set, so pictures are copied through the host.</source>
        <translation>设置了 GRIDLENS_NO_INTEROP，所以图像经主机中转。</translation>
    </message>
    <message>
        <source>There is no display to open a window on. Set DISPLAY, or use “gridlens check”, which needs no display.</source>
        <translation>没有可以打开窗口的显示。请设置 DISPLAY，或使用不需要显示的“gridlens check”。</translation>
    </message>
    <message>
        <source>%1 contains null bytes, so it is not text in the chosen encoding. If it is UTF-16 with no byte order mark, save it as UTF-8, or give --encoding UTF-16LE or UTF-16BE.</source>
        <translation>%1 含有值为 0 的字节，按当前选择的编码它不是文本。如果它是没有字节顺序标记的 UTF-16，请另存为 UTF-8，或者指定 --encoding UTF-16LE 或 UTF-16BE。</translation>
    </message>
    <message>
        <source>There is no encoding named %1. Try UTF-8, GB18030, Big5, Shift-JIS or Windows-1252.</source>
        <translation>没有名为 %1 的编码。请试试 UTF-8、GB18030、Big5、Shift-JIS 或 Windows-1252。</translation>
    </message>
    <message>
        <source>%1 is not UTF-8, and the comment at its line %2 ends in a byte that is either a backslash or half of a character. A backslash would make the next line a comment too. Name the encoding, as with --encoding GB18030, or choose it in the window.</source>
        <translation>%1 不是 UTF-8，而它第 %2 行注释的最后一个字节既可能是反斜杠，也可能是半个字符。如果是反斜杠，下一行也会变成注释。请指明编码，例如 --encoding GB18030，或在窗口中选择。</translation>
    </message>
    <message>
        <source>%1 contains bytes that cannot be read in the chosen encoding, and saving over it would lose them. Choose its encoding first, or save under another name.</source>
        <translation>%1 含有按当前设定的编码读不出的字节，覆盖保存会丢失它们。请先选择它的编码，或者换个名字保存。</translation>
    </message>
    <message>
        <source>%1 was not saved, because the text has a character that its encoding, %2, cannot store. Save it under another name, and the new file will be UTF-8.</source>
        <translation>%1 没有保存，因为文本中有它的编码 %2 无法表示的字符。请换个名字保存，新文件会使用 UTF-8。</translation>
    </message>
    <message>
        <source>%1 is already an input or another output of this run, so gridlens will not overwrite it. Choose another name.</source>
        <translation>%1 已是本次运行的输入或另一项输出，gridlens 不会覆盖它。请换一个名字。</translation>
    </message>
    <message>
        <source>%1 is not data that gridlens reads. Give a NumPy .npy file or a PNG or JPEG picture. To convert an .npz or .csv file, load it in NumPy and write one array with numpy.save.</source>
        <translation>%1 不是 gridlens 能读取的数据。请给出 NumPy 的 .npy 文件，或者 PNG、JPEG 图片。要转换 .npz 或 .csv 文件，请用 NumPy 载入，再用 numpy.save 写出一个数组。</translation>
    </message>
    <message>
        <source>The records of the .npy file have the fields %1, but %2 has %3. Give the fields the same names.</source>
        <translation>.npy 文件中记录的字段是 %1，但 %2 的字段是 %3。请让两边的字段同名。</translation>
    </message>
    <message>
        <source>This code includes a file by an absolute path, by a path with “..” or through a macro. A saved scenario, pasted code or an answer may include only its own headers, CUDA&apos;s headers and system headers.</source>
        <translation>这段代码通过绝对路径、含“..”的路径或宏来包含文件。保存的场景、粘贴的代码和作答只能包含自带的头文件、CUDA 头文件和系统头文件。</translation>
    </message>
    <message>
        <source>“%1” has a line break in it. A macro or a kernel&apos;s name must be on one line.</source>
        <translation>“%1”中有换行。宏和核函数的名字必须写在一行里。</translation>
    </message>
    <message>
        <source>The temporary folder %1 is full. Make room there, or set TMPDIR to another folder.</source>
        <translation>临时文件夹 %1 已满。请腾出空间，或把 TMPDIR 设为别的文件夹。</translation>
    </message>
    <message>
        <source>Programs cannot be run from the temporary folder %1, because it is mounted with noexec. Set TMPDIR to another folder.</source>
        <translation>临时文件夹 %1 以 noexec 方式挂载，不能从那里运行程序。请把 TMPDIR 设为别的文件夹。</translation>
    </message>
    <message>
        <source>gridlens met an internal error: %1</source>
        <translation>gridlens 遇到内部错误：%1</translation>
    </message>
    <message>
        <source>This is a full-width space (%1).</source>
        <translation>这是一个全角空格（%1）。</translation>
    </message>
    <message>
        <source>%1 is a full-width character (%2), where code needs “%3”.</source>
        <translation>%1 是全角字符（%2），代码里应使用“%3”。</translation>
    </message>
    <message>
        <source>%1 is a curly quote (%2), where code needs a straight one.</source>
        <translation>%1 是弯引号（%2），代码里应使用直引号。</translation>
    </message>
    <message>
        <source>%1 is a typographic dash (%2), where code needs “%3”.</source>
        <translation>%1 是排版用的横线（%2），代码里应使用“%3”。</translation>
    </message>
    <message>
        <source>There is an invisible character here (%1).</source>
        <translation>这里有一个不可见字符（%1）。</translation>
    </message>
    <message>
        <source>The lines start with line numbers, which were copied along with the code.</source>
        <translation>每行开头都带着行号，它们是随代码一起复制过来的。</translation>
    </message>
    <message>
        <source>“%1” is prose, not code; it needs // before it.</source>
        <translation>“%1”是说明文字而不是代码，前面需要加 //。</translation>
    </message>
    <message>
        <source>…and %1 more.</source>
        <translation>…另有 %1 处。</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>CUDA allows this launch, but gridlens traces at most %1 threads. To check only its bounds, use gridlens check --corners.</source>
        <translation>CUDA 允许这次启动，但 gridlens 最多只能跟踪 %1 个线程。如果只想检查是否越界，请使用 gridlens check --corners。</translation>
    </message>
    <message>
        <source>“%1” is not a fill. Choose zeros, ones, iota, small, offsets, picture or random.</source>
        <translation>“%1”不是填充方式。请选择 zeros、ones、iota、small、offsets、picture 或 random。</translation>
    </message>
    <message>
        <source>“%1” is not a shape for %2. Give whole numbers such as 256 or 16x16, values such as [3,1,7], or text in double quotes. In a shell, put single quotes around the whole argument.</source>
        <translation>“%1”不是 %2 的形状。请给出整数（如 256 或 16x16）、数值（如 [3,1,7]）或用双引号括起的文本。在 shell 中，请用单引号括起整个参数。</translation>
    </message>
    <message>
        <source>The values for %1 cannot be read at “%2”. Write them as [3,1,7], as [[1,2],[3,4]] or as &quot;text&quot;.</source>
        <translation>%1 的值在“%2”处无法读取。请写成 [3,1,7]、[[1,2],[3,4]] 或 &quot;text&quot;。</translation>
    </message>
    <message>
        <source>The rows of %1 must all have the same length.</source>
        <translation>%1 的各行必须等长。</translation>
    </message>
    <message>
        <source>%1 was given %2 values, but has room for only %3.</source>
        <translation>给了 %1 %2 个值，但它只能容纳 %3 个。</translation>
    </message>
    <message>
        <source>The condition “%1” on line %2 cannot be evaluated. It can use numbers, threadIdx and blockIdx, constants, and the variables that are in scope there.</source>
        <translation>第 %2 行的条件“%1”无法求值。条件中可以使用数字、threadIdx 和 blockIdx、常量，以及该处作用域内的变量。</translation>
    </message>
    <message>
        <source>“%1” is not a block of this grid, whose shape is %2. Write X[,Y[,Z]], counting from 0.</source>
        <translation>“%1”不是这个网格（形状为 %2）中的线程块。请写成 X[,Y[,Z]]，从 0 开始计数。</translation>
    </message>
    <message>
        <source>This launch cannot be shown step by step, because its debug build cannot be launched.</source>
        <translation>这次启动无法逐步显示，因为它的调试版本无法启动。</translation>
    </message>
    <message>
        <source>No smaller launch was found in which this kernel stays right. Set the sizes yourself, under “Sizes and data”.</source>
        <translation>没有找到能让这个核函数保持正确的更小配置。请在“大小与数据”中自行设置。</translation>
    </message>
    <message>
        <source>The solution does not pass, so no answer could. %1</source>
        <translation>参考答案自己都没有通过，任何答案都不可能通过。%1</translation>
    </message>
    <message>
        <source>The starting code already passes. Remove or break the part that students should write.</source>
        <translation>起始代码已经能通过了。请删掉或改错要让学生写的部分。</translation>
    </message>
    <message>
        <source>This solution gives other results once it is compiled, so no handout can be made of it.</source>
        <translation>这份参考答案编译之后结果不同，无法生成学生版。</translation>
    </message>
    <message>
        <source>The name %1 must end in .gridlens.</source>
        <translation>文件名 %1 必须以 .gridlens 结尾。</translation>
    </message>
    <message>
        <source>There are no lessons or exercises in %1, or in the folders directly in it. %2</source>
        <translation>%1 及其下一级文件夹中没有课或练习。%2</translation>
    </message>
    <message>
        <source>The name %1 must end in .svg, .png or .pdf for a figure, in .gif for the steps in motion, or in .html for a page.</source>
        <translation>文件名 %1 的扩展名必须是：.svg、.png 或 .pdf（图），.gif（步骤动画），或 .html（网页）。</translation>
    </message>
    <message>
        <source>A whole lesson cannot be written to %1. Use .html for a deck, or .pdf for a handout.</source>
        <translation>整节课不能写入 %1。幻灯片请用 .html，讲义请用 .pdf。</translation>
    </message>
    <message>
        <source>There is no view named %1. The views are %2.</source>
        <translation>没有名为 %1 的视图。可用的视图有：%2。</translation>
    </message>
    <message>
        <source>The picture would have %1 × %2 pixels, but the limit is %3 million. Use a smaller scale, or SVG or PDF, which stay sharp at any size.</source>
        <translation>图片将有 %1 × %2 个像素，而上限是 %3 百万。请减小倍数，或改用任意放大都清晰的 SVG 或 PDF。</translation>
    </message>
    <message>
        <source>The lesson has %1 steps, but at most %2 can be exported. Split it into several lessons.</source>
        <translation>这节课有 %1 步，最多只能导出 %2 步。请把它拆成几节课。</translation>
    </message>
    <message>
        <source>There are no steps to show, because the kernel did not run.</source>
        <translation>核函数没有运行，所以没有可显示的步骤。</translation>
    </message>
    <message>
        <source>The program needs this code from another file or library: %1. Give all of its source files, or build it with “gridlens build”.</source>
        <translation>程序需要其他文件或库中的这些代码：%1。请给出它的全部源文件，或者用“gridlens build”构建它。</translation>
    </message>
    <message>
        <source>%1 is neither a source file nor a CUDA program that gridlens has built. Delete what your build has made so far, for example with “make clean”, and build again with “gridlens build -- make”.</source>
        <translation>%1 既不是源文件，也不是 gridlens 构建的 CUDA 程序。请先删除已有的构建结果（例如执行“make clean”），再用“gridlens build -- make”重新构建。</translation>
    </message>
    <message>
        <source>%1 was built by another release of gridlens. Delete it, and build it again with “gridlens build”.</source>
        <translation>%1 是用另一个版本的 gridlens 构建的。请删除它，再用“gridlens build”重新构建。</translation>
    </message>
    <message>
        <source>%1 has changed since %2 was built. Build it again with “gridlens build”.</source>
        <translation>构建 %2 之后，%1 又被修改过。请用“gridlens build”重新构建。</translation>
    </message>
    <message>
        <source>%1 cannot be compiled into a program. Give .cu, .cpp and .c files, and put the program&apos;s own arguments after --.</source>
        <translation>%1 无法编译进程序。请给出 .cu、.cpp 和 .c 文件；程序自己的参数要写在 -- 之后。</translation>
    </message>
    <message>
        <source>This program draws with OpenGL, but the header %1 is not installed. On Debian or Ubuntu, install freeglut3-dev and libglew-dev. “gridlens check” can run its kernels without them.</source>
        <translation>这个程序用 OpenGL 绘图，但头文件 %1 没有安装。在 Debian 或 Ubuntu 上，请安装 freeglut3-dev 和 libglew-dev。不装它们，也可以用“gridlens check”运行其中的核函数。</translation>
    </message>
    <message>
        <source>The command %1 could not be started: %2.</source>
        <translation>无法启动命令 %1：%2。</translation>
    </message>
    <message>
        <source>With malloc or new, the kernel allocates more than the limit of %1 MiB. Memory that it frees counts too, because gridlens uses that again only in a later launch.</source>
        <translation>核函数用 malloc 或 new 分配的内存超过了 %1 MiB 的上限。已经释放的内存也计算在内，因为 gridlens 要到下一次启动才会重新使用它。</translation>
    </message>
    <message>
        <source>The program has more than the limit of %1 texture and surface objects at once.</source>
        <translation>程序同时持有的纹理对象和表面对象超过了 %1 个的上限。</translation>
    </message>
    <message>
        <source>Kernels launch each other more than the limit of %1 levels deep.</source>
        <translation>核函数相互启动的嵌套深度超过了 %1 层的上限。</translation>
    </message>
    <message>
        <source>The compiler could not be fetched. Check the network connection, and try again.
%1</source>
        <translation>无法获取编译器。请检查网络连接后重试。
%1</translation>
    </message>
    <message>
        <source>Running a whole program needs a compiler for its host code. “gridlens fetch-toolkit” downloads one into your own folder.</source>
        <translation>运行完整程序需要用于主机代码的编译器。“gridlens fetch-toolkit”可以把它下载到你自己的文件夹。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s header %1 may not be shipped with gridlens. “gridlens fetch-toolkit” downloads it into your own folder.</source>
        <translation>NVIDIA 的头文件 %1 不允许随 gridlens 分发。“gridlens fetch-toolkit”可以把它下载到你自己的文件夹。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s compiler cannot be fetched for this kind of machine (%1).</source>
        <translation>无法为这类机器（%1）获取 NVIDIA 的编译器。</translation>
    </message>
    <message>
        <source>“gridlens build” works only on Linux. Give the program&apos;s source files to “gridlens record” instead.</source>
        <translation>“gridlens build”只能在 Linux 上使用。请改为把程序的源文件交给“gridlens record”。</translation>
    </message>
    <message>
        <source>This display does not offer OpenGL 3.3, so the CPU draws the canvas, which is slower. A graphics driver brings OpenGL.</source>
        <translation>此显示环境不提供 OpenGL 3.3，因此画布由 CPU 绘制，速度较慢。安装显卡驱动即可获得 OpenGL。</translation>
    </message>
    <message>
        <source>nvcc needs a C++ compiler for host code, and found none. Install g++, or run “gridlens fetch-toolkit” to download one into your own folder.</source>
        <translation>nvcc 需要 C++ 编译器来编译主机代码，但没有找到。请安装 g++，或运行“gridlens fetch-toolkit”把它下载到你自己的文件夹。</translation>
    </message>
    <message>
        <source>Each element of %1 had %2 bytes when this launch was recorded, but has %3 here. The usual cause is “long”, which has 8 bytes on Linux and 4 on Windows. Record the program again on this computer, or use “long long”.</source>
        <translation>记录这次启动时，%1 的每个元素占 %2 字节，而在这里占 %3 字节。常见的原因是“long”：它在 Linux 上占 8 字节，在 Windows 上占 4 字节。请在这台计算机上重新记录程序，或者改用“long long”。</translation>
    </message>
</context>
<context>
    <name>Examples</name>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Invert an image</source>
        <translation>图像反色</translation>
    </message>
    <message>
        <source>Greyscale, in place</source>
        <translation>原地转灰度</translation>
    </message>
    <message>
        <source>Blur</source>
        <translation>模糊</translation>
    </message>
    <message>
        <source>Invert by column</source>
        <translation>按列反色</translation>
    </message>
    <message>
        <source>Invert with a grid-stride loop</source>
        <translation>用网格跨步循环反色</translation>
    </message>
    <message>
        <source>Invert without the guard</source>
        <translation>没有边界检查的反色</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>向量</translation>
    </message>
    <message>
        <source>Add vectors of %1</source>
        <translation>%1 个元素的向量加法</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Transpose in tiles</source>
        <translation>分块转置</translation>
    </message>
    <message>
        <source>Transpose in padded tiles</source>
        <translation>带填充的分块转置</translation>
    </message>
    <message>
        <source>48 values in registers</source>
        <translation>寄存器里的 48 个值</translation>
    </message>
    <message>
        <source>Grids</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Hello from 10 threads</source>
        <translation>10 个线程的问候</translation>
    </message>
    <message>
        <source>A 2 × 2 grid of 16 × 16 blocks</source>
        <translation>2 × 2 的网格，16 × 16 的线程块</translation>
    </message>
    <message>
        <source>A 3D volume</source>
        <translation>三维体数据</translation>
    </message>
    <message>
        <source>Parallel patterns</source>
        <translation>并行模式</translation>
    </message>
    <message>
        <source>Matrix product</source>
        <translation>矩阵乘法</translation>
    </message>
    <message>
        <source>Matrix product in tiles</source>
        <translation>分块矩阵乘法</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Convolution with a halo</source>
        <translation>带光环的卷积</translation>
    </message>
    <message>
        <source>Stencil</source>
        <translation>模板计算</translation>
    </message>
    <message>
        <source>Stencil that reuses registers</source>
        <translation>重用寄存器的模板计算</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Histogram with private bins</source>
        <translation>带私有桶的直方图</translation>
    </message>
    <message>
        <source>Sum by atomics</source>
        <translation>用原子操作求和</translation>
    </message>
    <message>
        <source>Sum by a tree</source>
        <translation>树形求和</translation>
    </message>
    <message>
        <source>Scan by a loop</source>
        <translation>用循环做扫描</translation>
    </message>
    <message>
        <source>Scan by doubling</source>
        <translation>跨度翻倍的扫描</translation>
    </message>
    <message>
        <source>Dense matrix times a vector</source>
        <translation>稠密矩阵乘向量</translation>
    </message>
    <message>
        <source>Sparse matrix times a vector</source>
        <translation>稀疏矩阵乘向量</translation>
    </message>
    <message>
        <source>Two streams</source>
        <translation>两个流</translation>
    </message>
</context>
<context>
    <name>Experiments</name>
    <message>
        <source>With the data already in device memory, the GPU is faster from about %1.</source>
        <translation>如果数据已在显存中，从大约 %1起 GPU 更快。</translation>
    </message>
    <message>
        <source>Even without copies, the CPU is faster up to %1.</source>
        <translation>即使不算拷贝，直到 %1也是 CPU 更快。</translation>
    </message>
    <message>
        <source>With upload and download, the GPU is faster from about %1.</source>
        <translation>算上上传和下载，从大约 %1起 GPU 更快。</translation>
    </message>
    <message>
        <source>With upload and download, the GPU is still slower at %1: moving the data takes longer than the work.</source>
        <translation>算上上传和下载，直到 %1，GPU 仍然更慢：搬运数据比计算还费时。</translation>
    </message>
    <message>
        <source>Allocate</source>
        <translation>分配</translation>
    </message>
    <message>
        <source>Upload</source>
        <translation>上传</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>One copy</source>
        <translation>一次拷贝</translation>
    </message>
    <message>
        <source>A copy per row</source>
        <translation>每行拷贝一次</translation>
    </message>
    <message>
        <source>Upload, pageable</source>
        <translation>上传，可分页</translation>
    </message>
    <message>
        <source>Upload, pinned</source>
        <translation>上传，锁页</translation>
    </message>
    <message>
        <source>Download, pageable</source>
        <translation>下载，可分页</translation>
    </message>
    <message>
        <source>Download, pinned</source>
        <translation>下载，锁页</translation>
    </message>
    <message>
        <source>Copy every frame</source>
        <translation>每帧都拷贝</translation>
    </message>
    <message>
        <source>Keep it on the GPU</source>
        <translation>留在 GPU 上</translation>
    </message>
    <message>
        <source>One stream</source>
        <translation>单个流</translation>
    </message>
    <message>
        <source>A stream per chunk</source>
        <translation>每块数据一个流</translation>
    </message>
    <message>
        <source>Serial CPU</source>
        <translation>CPU 串行</translation>
    </message>
    <message>
        <source>GPU, no copies</source>
        <translation>GPU，不含拷贝</translation>
    </message>
    <message>
        <source>GPU with copies</source>
        <translation>GPU，含拷贝</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>Constant, cached</source>
        <translation>常量，已缓存</translation>
    </message>
    <message>
        <source>Local, in L1</source>
        <translation>局部，在 L1 中</translation>
    </message>
    <message>
        <source>Global, in L1</source>
        <translation>全局，在 L1 中</translation>
    </message>
    <message>
        <source>Global, in L2</source>
        <translation>全局，在 L2 中</translation>
    </message>
    <message>
        <source>Global, in DRAM</source>
        <translation>全局，在显存中</translation>
    </message>
    <message>
        <source>Row by row</source>
        <translation>逐行拷贝</translation>
    </message>
    <message>
        <source>Pinned memory</source>
        <translation>锁页内存</translation>
    </message>
    <message>
        <source>Every frame</source>
        <translation>逐帧拷贝</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>流</translation>
    </message>
    <message>
        <source>CPU: light work</source>
        <translation>CPU：轻量计算</translation>
    </message>
    <message>
        <source>CPU: heavy work</source>
        <translation>CPU：繁重计算</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>A 1024 × 768 picture is uploaded to the GPU twice: first in one copy, and then with one copy for each row.</source>
        <translation>用两种方式把一幅 1024 × 768 的图像上传到 GPU：先一次拷完，再每行拷贝一次。</translation>
    </message>
    <message>
        <source>The same 3 MiB are copied using ordinary memory from malloc, and then using pinned memory from cudaMallocHost.</source>
        <translation>同样拷贝 3 MiB 数据，先用 malloc 分配的普通内存，再用 cudaMallocHost 分配的锁页内存。</translation>
    </message>
    <message>
        <source>A picture is inverted 60 times: first with an upload and a download each time, then with only one upload and one download.</source>
        <translation>把一幅图像反色 60 次：一种做法是每次都上传和下载，另一种是总共只上传一次、下载一次。</translation>
    </message>
    <message>
        <source>16 MiB are uploaded, processed and downloaded in 4 chunks. One stream does one step at a time, but several streams can overlap the steps.</source>
        <translation>把 16 MiB 数据分成 4 块，分别上传、计算、下载。单个流一次只能做一步，多个流则可以让这些步骤重叠。</translation>
    </message>
    <message>
        <source>Pixels are inverted by a loop on one CPU core, and by a kernel, including its launch and the wait for it. The x axis is the number of elements.</source>
        <translation>分别用单个 CPU 核心上的循环和核函数把像素反色，核函数的耗时包括启动和等待。横轴是元素个数。</translation>
    </message>
    <message>
        <source>Each element gets 16 rounds of arithmetic, from a loop on one CPU core and from a kernel. The x axis is the number of elements.</source>
        <translation>对每个元素做 16 轮运算，分别用单个 CPU 核心上的循环和核函数完成。横轴是元素个数。</translation>
    </message>
    <message>
        <source>One thread follows a chain of pointers, so each load waits for the one before. For registers, a chain of arithmetic is timed instead.</source>
        <translation>一个线程沿着指针链前进，每次读取都要等上一次完成。对于寄存器，测的则是一串前后依赖的运算。</translation>
    </message>
    <message>
        <source>Copying row by row takes %1 as long. Each copy costs about %2, however few bytes it moves.</source>
        <translation>逐行拷贝的耗时是一次拷完的 %1。不管数据多么少，每次拷贝都要花大约 %2。</translation>
    </message>
    <message>
        <source>An upload from pageable memory takes %1 as long, because the driver first copies the data into its own pinned memory.</source>
        <translation>从可分页内存上传的耗时是锁页内存的 %1，因为驱动要先把数据拷到自己的锁页内存里。</translation>
    </message>
    <message>
        <source>Copying every frame takes %1 as long. Copy once, and leave the data on the GPU.</source>
        <translation>每帧都拷贝的耗时是只拷贝一次的 %1。应当只拷贝一次，把数据留在 GPU 上。</translation>
    </message>
    <message>
        <source>Several streams are no faster than one on this GPU.</source>
        <translation>在这块 GPU 上，多个流并不比单个流快。</translation>
    </message>
    <message>
        <source>One stream takes %1 as long. With several streams, copies and kernels run at the same time.</source>
        <translation>单个流的耗时是多个流的 %1。使用多个流时，拷贝和核函数可以同时进行。</translation>
    </message>
    <message>
        <source>A load from DRAM takes %1 as long as one from shared memory.</source>
        <translation>从显存读取的耗时是从共享内存读取的 %1。</translation>
    </message>
    <message>
        <source>The launch returns %1 before the kernel ends, so the CPU has to wait before it uses the result.</source>
        <translation>启动调用比核函数结束早 %1 返回，所以 CPU 使用结果之前必须等待。</translation>
    </message>
    <message>
        <source>This kernel is so short that it had ended when the launch returned. The CPU cannot count on that, and still has to wait.</source>
        <translation>这个核函数太短，启动调用返回时它已经结束了。但 CPU 不能指望这一点，仍然必须等待。</translation>
    </message>
    <message>
        <source>The kernel takes %1 of the total %2.</source>
        <translation>核函数占总时间 %2 的 %1。</translation>
    </message>
</context>
<context>
    <name>ExperimentsPage</name>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Click an experiment to run it.</source>
        <translation>点击一个实验来运行它。</translation>
    </message>
    <message>
        <source>This experiment needs an NVIDIA GPU, and there is no stored result.</source>
        <translation>这个实验需要 NVIDIA GPU，而且没有已存的结果。</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Time by size</source>
        <translation>耗时随规模的变化</translation>
    </message>
</context>
<context>
    <name>Export</name>
    <message>
        <source>A lesson has its own launches and views, so those options were ignored.</source>
        <translation>课里自带启动设置和视图，所以这些选项被忽略了。</translation>
    </message>
</context>
<context>
    <name>ExportCommands</name>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Exported</source>
        <translation>已导出</translation>
    </message>
    <message>
        <source>Cannot copy the view</source>
        <translation>无法复制视图</translation>
    </message>
    <message>
        <source>Export the view</source>
        <translation>导出视图</translation>
    </message>
    <message>
        <source>A picture (*.png)</source>
        <translation>图片 (*.png)</translation>
    </message>
    <message>
        <source>A figure for slides and the web (*.svg)</source>
        <translation>用于幻灯片和网页的矢量图 (*.svg)</translation>
    </message>
    <message>
        <source>A figure for print (*.pdf)</source>
        <translation>用于印刷的矢量图 (*.pdf)</translation>
    </message>
    <message>
        <source>The steps in motion (*.gif)</source>
        <translation>步骤动画 (*.gif)</translation>
    </message>
    <message>
        <source>A web page to step through (*.html)</source>
        <translation>可逐步翻看的网页 (*.html)</translation>
    </message>
    <message>
        <source>Pixels for each of the window&apos;s:</source>
        <translation>放大倍数（相对于窗口中的像素）：</translation>
    </message>
    <message>
        <source>Export the lesson</source>
        <translation>导出这节课</translation>
    </message>
    <message>
        <source>A deck for phones and browsers (*.html)</source>
        <translation>手机和浏览器可看的幻灯片 (*.html)</translation>
    </message>
    <message>
        <source>A handout (*.pdf)</source>
        <translation>讲义 (*.pdf)</translation>
    </message>
    <message>
        <source>Some steps run a whole program, which can do anything on this computer. Do you trust the lesson, and want to run them?</source>
        <translation>有些步骤要运行完整的程序，程序可以在这台电脑上做任何事。你信任这节课并要运行它们吗？</translation>
    </message>
</context>
<context>
    <name>ExportNotes</name>
    <message>
        <source>Only %1 of the %2 steps fit: the first ones and the last. To get them all, use smaller data, or step by barrier.</source>
        <translation>%2 个步骤中只放得下 %1 个：开头的若干步和最后一步。想要全部步骤，请缩小数据，或按栅栏分步。</translation>
    </message>
    <message>
        <source>The lesson&apos;s programs were not run, so their output is missing. If you trust them, allow them to run, which on the command line is --run-programs.</source>
        <translation>没有运行这节课里的程序，所以缺少它们的输出。如果信任它们，请允许运行；命令行中的选项是 --run-programs。</translation>
    </message>
</context>
<context>
    <name>FeedbackWords</name>
    <message>
        <source>%1: feedback for %2</source>
        <translation>%1：给 %2 的反馈</translation>
    </message>
</context>
<context>
    <name>FindingMarks</name>
    <message>
        <source>%1: subscript %2</source>
        <translation>%1：下标 %2</translation>
    </message>
    <message>
        <source>reaches no result</source>
        <translation>没有进入结果</translation>
    </message>
    <message>
        <source>never read</source>
        <translation>从未被读取</translation>
    </message>
    <message>
        <source>%1 is not set</source>
        <translation>%1 没有赋值</translation>
    </message>
    <message>
        <source>reads lane %1, which is absent</source>
        <translation>读取缺席的通道 %1</translation>
    </message>
    <message>
        <source>column %1</source>
        <translation>第 %1 列</translation>
    </message>
    <message>
        <source>column %1 lands here</source>
        <translation>第 %1 列落在这里</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>%1 CUDA runs no thread, and you see no error unless you call cudaGetLastError(), which returns %2.</source>
        <translation>%1CUDA 不会运行任何线程，也不会主动报错；调用 cudaGetLastError() 才会得到 %2。</translation>
    </message>
    <message>
        <source>%1 read through a pointer that does not point into any buffer. The first is %2, at address 0x%3.</source>
        <translation>%1通过不指向任何缓冲区的指针读取。第一个是%2，地址为 0x%3。</translation>
    </message>
    <message>
        <source>%1 wrote through a pointer that does not point into any buffer. The first is %2, at address 0x%3.</source>
        <translation>%1通过不指向任何缓冲区的指针写入。第一个是%2，地址为 0x%3。</translation>
    </message>
    <message>
        <source>their local memory</source>
        <translation>各自的局部内存</translation>
    </message>
    <message>
        <source>%1 read elements of %2 that nothing had written, and cudaMalloc does not clear memory. The first is %3, at %4.</source>
        <translation>%1读取了 %2 中从未写入过的元素，而 cudaMalloc 不会把显存清零。第一个是%3，位于 %4。</translation>
    </message>
    <message>
        <source>%1 read elements of %2 that nothing had written, and shared memory does not start as zeros. The first is %3, at %4.</source>
        <translation>%1读取了 %2 中从未写入过的元素，而共享内存不会自动清零。第一个是%3，位于 %4。</translation>
    </message>
    <message>
        <source>%1 accessed %2 at a misaligned address: an access of %3 needs an address that is a multiple of that size. The first is %4, at byte %5.</source>
        <translation>%1访问 %2 时地址没有对齐：一次访问 %3，地址就必须是这个大小的整数倍。第一个是%4，位于第 %5 字节。</translation>
    </message>
    <message>
        <source>%1 read outside %2.</source>
        <translation>%1越界读取了 %2。</translation>
    </message>
    <message>
        <source>%1 wrote outside %2.</source>
        <translation>%1越界写入了 %2。</translation>
    </message>
    <message>
        <source>The first is %1.</source>
        <translation>第一个是%1。</translation>
    </message>
    <message>
        <source>It has %1, but %2 tried to access %3.</source>
        <translation>它有 %1，而%2 试图访问 %3。</translation>
    </message>
    <message>
        <source>This loop can never end for %1: the values that decide whether it ends do not change from one iteration to the next.</source>
        <translation>对%1来说，这个循环永远不会结束：决定它是否结束的值，每一轮都没有变化。</translation>
    </message>
    <message>
        <source>This loop waits for another thread to change a value in memory, but no thread did. The launch was stopped after %1 had waited for %2 iterations.</source>
        <translation>这个循环在等别的线程修改内存中的某个值，但没有线程去改。%1 等了 %2 轮之后，启动被终止。</translation>
    </message>
    <message>
        <source>The launch was stopped, because %1 was still running after %2 loop iterations and function calls.</source>
        <translation>启动被终止，因为%1 在 %2 次循环迭代和函数调用之后仍未结束。</translation>
    </message>
    <message>
        <source>The kernel may just be slow. Try smaller sizes, or raise the limit with --max-steps.</source>
        <translation>核函数也可能只是比较慢。请试试较小的尺寸，或用 --max-steps 提高上限。</translation>
    </message>
    <message>
        <source>The launch was stopped, because no block finished for %1 s. One of the threads still running was %2.</source>
        <translation>启动被终止，因为 %1 秒内没有任何线程块结束。仍在运行的线程之一是%2。</translation>
    </message>
    <message>
        <source>The launch was stopped, because it did far more work than the exercise needs. One of the threads still running was %1.</source>
        <translation>启动被终止，因为它的工作量远远超过这道练习所需。仍在运行的线程之一是%1。</translation>
    </message>
    <message>
        <source>The launch was stopped, because the function calls of %1 are nested deeper than gridlens can follow. The limit is %2 calls, and can be lower on a GPU.</source>
        <translation>启动被终止，因为%1 的函数调用嵌套太深，gridlens 无法跟踪。上限是 %2 层，在 GPU 上可能更低。</translation>
    </message>
    <message>
        <source>The function calls of %1 are nested so deeply that they overflow the thread&apos;s %2 bytes of stack. On a GPU this corrupts memory or ends the kernel. Use a loop instead of recursion, or raise the limit with cudaDeviceSetLimit(cudaLimitStackSize, …).</source>
        <translation>%1 的函数调用嵌套太深，超出了每个线程 %2 字节的栈空间。在 GPU 上，这会破坏内存或使核函数终止。请用循环代替递归，或用 cudaDeviceSetLimit(cudaLimitStackSize, …) 提高上限。</translation>
    </message>
    <message>
        <source>The launch was stopped at a deadlock: %1 waits for threads that can never arrive.</source>
        <translation>启动因死锁而被终止：%1 在等待永远不会到达的线程。</translation>
    </message>
    <message>
        <source>%1 hit a trap, such as __trap(), which aborts the kernel. The first is %2.</source>
        <translation>%1执行了陷阱指令（例如 __trap()），这会使核函数中止。第一个是%2。</translation>
    </message>
    <message>
        <source>%1 failed an assert. The first is %2, where “%3” was false.</source>
        <translation>%1断言失败。第一个是%2，条件“%3”不成立。</translation>
    </message>
    <message>
        <source>No thread read or wrote %1.</source>
        <translation>没有线程读写 %1。</translation>
    </message>
    <message>
        <source>The kernel never read or wrote %1 of the %2 in %3. The first is %4.</source>
        <translation>%3 的 %2中，有 %1 个从未被核函数读写。第一个是 %4。</translation>
    </message>
    <message>
        <source>%1 at line %2</source>
        <translation>%1（第 %2 行）</translation>
    </message>
    <message>
        <source>One of the threads that access %1 is %2.</source>
        <translation>访问 %1 的线程之一是%2。</translation>
    </message>
    <message>
        <source>For example, %1 is written by %2, and also by %3.</source>
        <translation>例如，%1 既被%2写入，又被%3写入。</translation>
    </message>
    <message>
        <source>For example, %1 is written by %2, and read by %3.</source>
        <translation>例如，%1 被%2写入，又被%3读取。</translation>
    </message>
    <message>
        <source>Threads race on %1 of %2: their accesses can happen in any order.</source>
        <translation>%2 的 %1上有数据竞争：各线程访问的先后顺序不确定。</translation>
    </message>
    <message>
        <source>A function such as atomicAdd_block is atomic only among the threads of one block.</source>
        <translation>atomicAdd_block 这类函数只在同一线程块的线程之间是原子的。</translation>
    </message>
    <message>
        <source>Only part of a block reaches this __syncthreads() (%1 in all), but every thread of the block must reach it.</source>
        <translation>线程块中只有部分线程到达这个 __syncthreads()（共 %1），而块内的所有线程都必须到达。</translation>
    </message>
    <message>
        <source>The first thread that ends without reaching it is %1.</source>
        <translation>第一个没有到达它就结束的是%1。</translation>
    </message>
    <message>
        <source>While %1 waits here, other threads wait at line %2.</source>
        <translation>%1 在这里等待，而其他线程在第 %2 行等待。</translation>
    </message>
    <message>
        <source>The kernel uses a fence and a flag, which may put these accesses in order. This launch is too large for gridlens to check that, so try a smaller one.</source>
        <translation>核函数使用了内存栅栏和标志，它们也许能保证这些访问的先后顺序。但这次启动太大，gridlens 无法验证，请试试较小的规模。</translation>
    </message>
    <message>
        <source>Both accesses are volatile and in the same warp, but the threads of a warp need not run in lockstep. Add __syncwarp() between the accesses.</source>
        <translation>两次访问都是 volatile 的，且在同一个线程束内，但线程束里的线程不一定步调一致。请在两次访问之间加上 __syncwarp()。</translation>
    </message>
    <message>
        <source>The write is atomic but the read is not, so the read may see any intermediate value.</source>
        <translation>写入是原子操作而读取不是，所以可能读到任何一个中间值。</translation>
    </message>
    <message>
        <source>All these threads store the same constant, so the result is the same in any order.</source>
        <translation>这些线程写入的是同一个常量，所以无论顺序如何，结果都相同。</translation>
    </message>
    <message>
        <source>The accesses follow a well-known pattern, so this may be intended.</source>
        <translation>这些访问符合一种常见的惯用写法，可能是有意为之。</translation>
    </message>
    <message>
        <source>The block&apos;s %1 dimension is 0, but every dimension must be at least 1.</source>
        <translation>线程块的 %1 维是 0，而每一维都至少为 1。</translation>
    </message>
    <message>
        <source>The grid&apos;s %1 dimension is 0, but every dimension must be at least 1.</source>
        <translation>网格的 %1 维是 0，而每一维都至少为 1。</translation>
    </message>
    <message>
        <source>The block has %1 threads, but the limit is %2.</source>
        <translation>线程块有 %1 个线程，而上限是 %2。</translation>
    </message>
    <message>
        <source>A block of %1 has %2 threads, but the limit is %3.</source>
        <translation>%1 的线程块有 %2 个线程，而上限是 %3。</translation>
    </message>
    <message>
        <source>The block&apos;s %1 dimension is %2, but the limit is %3.</source>
        <translation>线程块的 %1 维是 %2，而上限是 %3。</translation>
    </message>
    <message>
        <source>The grid&apos;s %1 dimension is %2, but the limit is %3.</source>
        <translation>网格的 %1 维是 %2，而上限是 %3。</translation>
    </message>
    <message>
        <source>A block asks for %1 bytes of shared memory, but the limit is %2.</source>
        <translation>每个线程块需要 %1 字节共享内存，而上限是 %2。</translation>
    </message>
    <message>
        <source>Host code can raise the limit with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize.</source>
        <translation>主机代码可以用 cudaFuncSetAttribute 和 cudaFuncAttributeMaxDynamicSharedMemorySize 提高这个上限。</translation>
    </message>
    <message>
        <source>A block asks for %1 bytes of dynamic shared memory, but cudaFuncSetAttribute allows this kernel %2 at most.</source>
        <translation>每个线程块请求 %1 字节动态共享内存，但 cudaFuncSetAttribute 只允许这个核函数最多使用 %2。</translation>
    </message>
    <message>
        <source>Each thread of this kernel needs %1 registers, so an SM has enough for a block of %2 threads, but this block has %3.</source>
        <translation>这个核函数的每个线程需要 %1 个寄存器，所以一个 SM 只够容纳 %2 个线程的线程块，而这个线程块有 %3 个。</translation>
    </message>
    <message>
        <source>The block has %1 threads, but the kernel&apos;s __launch_bounds__ allow %2.</source>
        <translation>线程块有 %1 个线程，而核函数的 __launch_bounds__ 只允许 %2 个。</translation>
    </message>
    <message>
        <source>cudaErrorInvalidConfiguration (in CUDA 13, cudaErrorInvalidValue)</source>
        <translation>cudaErrorInvalidConfiguration（CUDA 13 中为 cudaErrorInvalidValue）</translation>
    </message>
    <message>
        <source>Illegal launch</source>
        <translation>非法启动</translation>
    </message>
    <message>
        <source>Read out of bounds</source>
        <translation>越界读取</translation>
    </message>
    <message>
        <source>Write out of bounds</source>
        <translation>越界写入</translation>
    </message>
    <message>
        <source>Misaligned access</source>
        <translation>未对齐的访问</translation>
    </message>
    <message>
        <source>The kernel does not end</source>
        <translation>核函数不会结束</translation>
    </message>
    <message>
        <source>The kernel was stopped</source>
        <translation>核函数被停止</translation>
    </message>
    <message>
        <source>The stack overflows</source>
        <translation>栈溢出</translation>
    </message>
    <message>
        <source>The kernel aborted</source>
        <translation>核函数中止</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>数据竞争</translation>
    </message>
    <message>
        <source>Possible race</source>
        <translation>可能的数据竞争</translation>
    </message>
    <message>
        <source>Uninitialised shared memory</source>
        <translation>未初始化的共享内存</translation>
    </message>
    <message>
        <source>Uninitialised device memory</source>
        <translation>未初始化的显存</translation>
    </message>
    <message>
        <source>Barrier that some threads miss</source>
        <translation>部分线程未到达栅栏</translation>
    </message>
    <message>
        <source>Elements left out</source>
        <translation>有元素被漏掉</translation>
    </message>
    <message>
        <source>Only the debug build (-G) shows this, because the optimiser hides it.</source>
        <translation>这个问题只在调试构建（-G）中出现，优化器把它掩盖了。</translation>
    </message>
    <message>
        <source>More than one thread wrote to %1 of %2. The first is %3.</source>
        <translation>%2 有 %1被不止一个线程写入。第一个是 %3。</translation>
    </message>
    <message>
        <source>Every element of %1 was written by exactly one thread.</source>
        <translation>%1 的每个元素都恰好由一个线程写入。</translation>
    </message>
    <message>
        <source>The kernel wrote %1 of %2, each from exactly one thread.</source>
        <translation>%2 有 %1被写入，每个都恰好由一个线程写入。</translation>
    </message>
    <message>
        <source>The launch of %1 was read from the host code.</source>
        <translation>%1 的启动配置取自主机代码。</translation>
    </message>
    <message>
        <source>These calls were not run: %1.</source>
        <translation>这些调用没有执行：%1。</translation>
    </message>
    <message>
        <source>gridlens could not evaluate: %1.</source>
        <translation>gridlens 无法求出这些值：%1。</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>线程块 %1</translation>
    </message>
    <message>
        <source>grid %1</source>
        <translation>网格 %1</translation>
    </message>
    <message>
        <source>%1 of shared memory</source>
        <translation>%1共享内存</translation>
    </message>
    <message>
        <source>Guessed: %1.</source>
        <translation>猜测值：%1。</translation>
    </message>
    <message>
        <source>The local array %1 has subscripts from 0 to %2, but %3 used %4. On a GPU, this reads or overwrites the thread&apos;s other variables.</source>
        <translation>局部数组 %1 的下标范围是 0 到 %2，但%3 用了 %4。在 GPU 上，这会读到或覆盖该线程的其他变量。</translation>
    </message>
    <message>
        <source>An inner subscript of %1 goes from 0 to %2, but %3 used %4. So the access leaves its row, and lands at %5.</source>
        <translation>%1 的内层下标范围是 0 到 %2，但%3 用了 %4。于是这次访问越出了所在的行，落到了 %5。</translation>
    </message>
    <message>
        <source>The index overflows: %1 accessed %2 instead of %3.</source>
        <translation>索引溢出了：%1 本该访问 %3，却访问了 %2。</translation>
    </message>
    <message>
        <source>%1 has %2, but %3 tried to access %4.</source>
        <translation>%1 有 %2，但%3 试图访问 %4。</translation>
    </message>
    <message>
        <source>A row of %1 has columns 0 to %2, but %3 accessed column %4 of row %5. That is an element at the other end of the neighbouring row. Check the column at the left and right edges.</source>
        <translation>%1 每行的列号是 0 到 %2，但%3 访问了第 %5 行的第 %4 列，实际上是相邻一行另一端的元素。请在左右两侧的边缘检查列号。</translation>
    </message>
    <message>
        <source>%1 is read before it is set, for example by %2, and its value affects the result. Local variables do not start as zeros, so give it a value where it is declared.</source>
        <translation>%1 还没有赋值就被读取（例如%2），而且它的值影响了结果。局部变量不会自动清零，请在声明时给它一个初值。</translation>
    </message>
    <message>
        <source>In this shuffle, %1 reads lane %2, which takes no part: it is not in the mask, has exited, or does not exist. The value is undefined, and it affects the result.</source>
        <translation>在这次洗牌（shuffle）中，%1 读取通道 %2，但该通道没有参与：它不在掩码中、已经退出，或者根本不存在。读到的值是未定义的，而且影响了结果。</translation>
    </message>
    <message>
        <source>The kernel reads all of %1 except the %2 with index 0 along one axis. A loop may start at 1, or a guard may have &gt; for &gt;=.</source>
        <translation>核函数读取了整个 %1，唯独漏掉了某个方向上索引为 0 的 %2。可能是循环从 1 开始，或者边界检查把 &gt;= 写成了 &gt;。</translation>
    </message>
    <message>
        <source>Of the %2 that were checked in %3, %1 are loaded but never reach a result. The first is %4. This line is the last that holds them.</source>
        <translation>在追踪到的 %3 的 %2中，有 %1 个被读入后没有进入任何结果。第一个是 %4。它们最后出现在这一行。</translation>
    </message>
    <message>
        <source>The last %1 of the %2 in %3 are never read, from %4 on, although other elements are read by several threads.</source>
        <translation>%3 的 %2中，从 %4 开始的最后 %1 个从未被读取，而其他元素却被多个线程读取。</translation>
    </message>
    <message>
        <source>Uninitialised variable</source>
        <translation>变量未初始化</translation>
    </message>
    <message>
        <source>Shuffle from an absent lane</source>
        <translation>从缺席的通道洗牌</translation>
    </message>
    <message>
        <source>Index wraps into another row</source>
        <translation>索引绕到了另一行</translation>
    </message>
    <message>
        <source>Input that has no effect</source>
        <translation>不起作用的输入</translation>
    </message>
    <message>
        <source>Values were not followed in this launch.</source>
        <translation>这次启动没有追踪数值。</translation>
    </message>
    <message>
        <source>Values were followed in every block.</source>
        <translation>已在所有线程块中追踪数值。</translation>
    </message>
    <message>
        <source>Values were followed in %1 of %2 blocks, starting with the first, the last along each axis and an inner one.</source>
        <translation>已在 %2 个线程块中的 %1 个里追踪数值，首先是第一个、各方向上的最后一个和一个内部的线程块。</translation>
    </message>
    <message>
        <source>%1 of the %2 in %3 are never read, while the same few go into one result over and over. The index may lack the thread&apos;s index, or a loop&apos;s counter.</source>
        <translation>%3 的 %2中有 %1 个从未被读取，而同样的几个元素却被反复计入同一个结果。索引中可能漏掉了线程索引或循环变量。</translation>
    </message>
    <message>
        <source>The write is an asynchronous copy, which may still be under way. Its thread must commit it and wait for it, and other threads need a __syncthreads() after that wait.</source>
        <translation>这次写入是异步拷贝，此时可能还没有完成。发起拷贝的线程必须先提交并等待它完成；其他线程还需要在这次等待之后经过 __syncthreads() 才能使用这些数据。</translation>
    </message>
    <message>
        <source>%1 freed a pointer that did not come from malloc or new, or that had been freed already. The first is %2.</source>
        <translation>%1释放的指针不是由 malloc 或 new 得到的，或者已经释放过。第一个是%2。</translation>
    </message>
    <message>
        <source>%1 used a texture or surface object that was never created, or has been destroyed. The first is %2.</source>
        <translation>%1使用了从未创建或已经销毁的纹理对象或表面对象。第一个是%2。</translation>
    </message>
    <message>
        <source>%1 accessed a surface outside its bounds, which aborts the kernel. The first is %2. A surface&apos;s x coordinate counts bytes, not elements.</source>
        <translation>%1越界访问了表面，核函数会因此中止。第一个是%2。注意表面的 x 坐标以字节为单位，而不是以元素为单位。</translation>
    </message>
    <message>
        <source>grid.sync() aborts the kernel, because the launch is not a cooperative one. Use cudaLaunchCooperativeKernel in place of &lt;&lt;&lt;…&gt;&gt;&gt;.</source>
        <translation>这次启动不是协作式启动，所以 grid.sync() 会中止核函数。请用 cudaLaunchCooperativeKernel 代替 &lt;&lt;&lt;…&gt;&gt;&gt;。</translation>
    </message>
    <message>
        <source>For grid.sync(), all %1 blocks must run at the same time, but the GPU has room for only %2.</source>
        <translation>grid.sync() 要求全部 %1 个线程块同时运行，但 GPU 只能同时容纳 %2 个。</translation>
    </message>
    <message>
        <source>%1 used memory from malloc or new after it had been freed. The first is %2.</source>
        <translation>%1使用了由 malloc 或 new 分配、但已经释放的内存。第一个是%2。</translation>
    </message>
    <message>
        <source>a block of %1 from malloc or new</source>
        <translation>由 malloc 或 new 分配的一块 %1的内存</translation>
    </message>
    <message>
        <source>an allocation of %1</source>
        <translation>一块 %1的已分配内存</translation>
    </message>
    <message>
        <source>%1 accessed %2 at a misaligned address.</source>
        <translation>%1用未对齐的地址访问了%2。</translation>
    </message>
    <message>
        <source>%1 read a part of %2 that nothing had written.</source>
        <translation>%1读取了%2中从未写入过的部分。</translation>
    </message>
    <message>
        <source>The first is %1, at byte %2.</source>
        <translation>第一个是%1，位置在第 %2 字节。</translation>
    </message>
</context>
<context>
    <name>Grading</name>
    <message>
        <source>%1 of %2 pass.</source>
        <translation>%2 份中有 %1 份通过。</translation>
    </message>
    <message>
        <source>Skipped: %1.</source>
        <translation>已跳过：%1。</translation>
    </message>
    <message>
        <source>Not graded: %1.</source>
        <translation>未评判：%1。</translation>
    </message>
</context>
<context>
    <name>HandoutWords</name>
    <message>
        <source>Only a part of the code is shown.</source>
        <translation>只显示了部分代码。</translation>
    </message>
    <message>
        <source>Remember</source>
        <translation>要点</translation>
    </message>
</context>
<context>
    <name>Headings</name>
    <message>
        <source>The threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>The values of %1</source>
        <translation>%1 的值</translation>
    </message>
    <message>
        <source>Who reads %1</source>
        <translation>谁读取 %1</translation>
    </message>
    <message>
        <source>Who writes %1</source>
        <translation>谁写入 %1</translation>
    </message>
    <message>
        <source>%1, slice %2</source>
        <translation>%1，切片 %2</translation>
    </message>
    <message>
        <source>%1; below, with blocks of %2</source>
        <translation>%1；下图的线程块为 %2</translation>
    </message>
    <message>
        <source>Block %1, step %2 of %3: %4</source>
        <translation>线程块 %1，第 %2 步（共 %3 步）：%4</translation>
    </message>
</context>
<context>
    <name>Help</name>
    <message>
        <source>The encoding of source files with no byte order mark; UTF-8 by default</source>
        <translation>没有字节顺序标记的源文件所用的编码；默认为 UTF-8</translation>
    </message>
    <message>
        <source>Where to run the kernel; auto uses the GPU if it can</source>
        <translation>在哪里运行核函数；auto 会尽量使用 GPU</translation>
    </message>
    <message>
        <source>Which build to trace; as-written is the debug build (-G)</source>
        <translation>跟踪哪种构建；as-written 即调试构建（-G）</translation>
    </message>
    <message>
        <source>The compute capability to compile and check for</source>
        <translation>编译和检查所针对的计算能力</translation>
    </message>
    <message>
        <source>The limit on loop iterations and function calls per thread</source>
        <translation>每个线程的循环迭代和函数调用次数上限</translation>
    </message>
    <message>
        <source>Define a macro</source>
        <translation>定义一个宏</translation>
    </message>
    <message>
        <source>Also look for headers in this folder</source>
        <translation>同时在这个文件夹里查找头文件</translation>
    </message>
    <message>
        <source>A .cu, .ptx or .gridlens file</source>
        <translation>.cu、.ptx 或 .gridlens 文件</translation>
    </message>
    <message>
        <source>The kernel to run, if the file has several</source>
        <translation>文件里有多个核函数时，指定其中一个</translation>
    </message>
    <message>
        <source>Threads per block, such as 256 or 16x16</source>
        <translation>每个线程块的线程数，例如 256 或 16x16</translation>
    </message>
    <message>
        <source>Blocks in the grid; by default just enough to cover the data</source>
        <translation>网格中的线程块数；默认刚好覆盖数据</translation>
    </message>
    <message>
        <source>Dynamic shared memory per block</source>
        <translation>每个线程块的动态共享内存</translation>
    </message>
    <message>
        <source>The variable of a formula to use as the index</source>
        <translation>公式用作索引的变量</translation>
    </message>
    <message>
        <source>Which form of a formula to use, counting from 1</source>
        <translation>使用公式的第几种写法，从 1 起</translation>
    </message>
    <message>
        <source>Wrap a formula in a kernel that has no guard</source>
        <translation>把公式包装成核函数时不加边界检查</translation>
    </message>
    <message>
        <source>Compare with a serial function, another kernel or a file</source>
        <translation>与串行函数、另一个核函数或文件比较</translation>
    </message>
    <message>
        <source>How much a result may differ from the reference</source>
        <translation>结果与参考值允许的差距</translation>
    </message>
    <message>
        <source>A cap on each thread&apos;s registers</source>
        <translation>每个线程的寄存器上限</translation>
    </message>
    <message>
        <source>Stored times to show if there is no GPU</source>
        <translation>没有 GPU 时显示的已存耗时</translation>
    </message>
    <message>
        <source>Run one kernel launch, check it and print a report</source>
        <translation>运行并检查一次核函数启动，然后输出报告</translation>
    </message>
    <message>
        <source>Report as JSON</source>
        <translation>以 JSON 报告</translation>
    </message>
    <message>
        <source>Only list the file&apos;s kernels</source>
        <translation>只列出文件中的核函数</translation>
    </message>
    <message>
        <source>Treat warnings as failures too</source>
        <translation>警告也算失败</translation>
    </message>
    <message>
        <source>List the threads that read and wrote this element</source>
        <translation>列出读写这个元素的线程</translation>
    </message>
    <message>
        <source>Also try awkward sizes, such as those that don&apos;t fill the last block, and show the smallest that fails</source>
        <translation>同时尝试刁钻尺寸（例如填不满最后一个线程块的尺寸），并显示出问题的最小尺寸</translation>
    </message>
    <message>
        <source>Save a result as .npy, .png or .jpg</source>
        <translation>把结果保存为 .npy、.png 或 .jpg</translation>
    </message>
    <message>
        <source>Draw which thread wrote each element of the first written buffer</source>
        <translation>画出第一个被写入的缓冲区里，每个元素由哪个线程写入</translation>
    </message>
    <message>
        <source>Compare block shapes</source>
        <translation>比较线程块的形状</translation>
    </message>
    <message>
        <source>Report as CSV</source>
        <translation>以 CSV 报告</translation>
    </message>
    <message>
        <source>Run a whole program and check each of its launches</source>
        <translation>运行整个程序并检查它的每次启动</translation>
    </message>
    <message>
        <source>Arguments after -- are passed to the program.</source>
        <translation>-- 之后的参数会传给程序。</translation>
    </message>
    <message>
        <source>Grade answers to an exercise</source>
        <translation>评判一道练习的作答</translation>
    </message>
    <message>
        <source>An exercise&apos;s .gridlens file, or a built-in one&apos;s name</source>
        <translation>练习的 .gridlens 文件，或内置练习的名称</translation>
    </message>
    <message>
        <source>Answers: source files, or folders and zip files of them</source>
        <translation>作答：源文件，或装有源文件的文件夹、zip 文件</translation>
    </message>
    <message>
        <source>Only list the built-in exercises</source>
        <translation>只列出内置练习</translation>
    </message>
    <message>
        <source>Measure times on this GPU, and store them for people without one</source>
        <translation>在这块 GPU 上测量耗时并保存，供没有 GPU 的人使用</translation>
    </message>
    <message>
        <source>The .gridtimes file to write</source>
        <translation>要写入的 .gridtimes 文件</translation>
    </message>
    <message>
        <source>Kernels or scenarios to measure besides the built-in ones</source>
        <translation>除内置示例外还要测量的核函数或场景</translation>
    </message>
    <message>
        <source>Shows which CUDA thread and block handles each element. Without a command, opens the window.</source>
        <translation>显示每个元素由哪个 CUDA 线程和线程块处理。不带命令时打开窗口。</translation>
    </message>
    <message>
        <source>Fetch NVIDIA&apos;s compiler into your own folder</source>
        <translation>把 NVIDIA 的编译器下载到你自己的文件夹</translation>
    </message>
    <message>
        <source>Check the toolkit, the GPU and OpenGL</source>
        <translation>检查工具包、GPU 和 OpenGL</translation>
    </message>
    <message>
        <source>The command comes first, as in: gridlens check FILE --block 16x16</source>
        <translation>命令要写在最前面，例如：gridlens check FILE --block 16x16</translation>
    </message>
    <message>
        <source>the report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>standard output is full or closed</source>
        <translation>标准输出已满或已关闭</translation>
    </message>
    <message>
        <source>Check only bounds, in the grid&apos;s corner blocks, for sizes that no memory holds</source>
        <translation>只在网格角上的线程块中检查是否越界，适用于内存装不下的尺寸</translation>
    </message>
    <message>
        <source>A kernel argument: a number, or for a pointer SHAPE[:FILL], [3,1,7], &quot;text&quot; or @PATH (a picture or .npy)</source>
        <translation>核函数参数：一个数；对指针则是 SHAPE[:FILL]、[3,1,7]、&quot;text&quot; 或 @PATH（图片或 .npy）</translation>
    </message>
    <message>
        <source>List this block&apos;s steps, from barrier to barrier</source>
        <translation>按栅栏列出这个线程块的各个步骤</translation>
    </message>
    <message>
        <source>Save a figure, an animation, a web page, or a lesson&apos;s deck or handout</source>
        <translation>保存图、动画、网页，或一节课的幻灯片、讲义</translation>
    </message>
    <message>
        <source>A .cu, .ptx or .gridlens file, or a built-in lesson&apos;s name</source>
        <translation>.cu、.ptx 或 .gridlens 文件，或内置课的名称</translation>
    </message>
    <message>
        <source>The .svg, .png, .pdf, .gif or .html file to write</source>
        <translation>要写入的 .svg、.png、.pdf、.gif 或 .html 文件</translation>
    </message>
    <message>
        <source>Show what goes into this element, or what it goes into</source>
        <translation>显示这个元素由什么算出，或它参与了什么计算</translation>
    </message>
    <message>
        <source>Show this block&apos;s steps</source>
        <translation>显示这个线程块的步骤</translation>
    </message>
    <message>
        <source>owners, steps, or a page of the Cost view, such as warp or occupancy</source>
        <translation>owners、steps，或“开销”视图的某一页，如 warp 或 occupancy</translation>
    </message>
    <message>
        <source>How many pixels a picture gets for each of the window&apos;s</source>
        <translation>图片相对于窗口像素的放大倍数</translation>
    </message>
    <message>
        <source>It must be a number, and at least 0.1</source>
        <translation>必须是不小于 0.1 的数</translation>
    </message>
    <message>
        <source>Run the programs in a lesson that you trust</source>
        <translation>运行你信任的课里的程序</translation>
    </message>
    <message>
        <source>Also write a page of feedback for each answer</source>
        <translation>同时为每份答案写一页反馈</translation>
    </message>
    <message>
        <source>Copy an exercise for students, with its solution compiled</source>
        <translation>生成给学生的练习副本，其中的参考答案已编译</translation>
    </message>
    <message>
        <source>The .gridlens file to write</source>
        <translation>要写入的 .gridlens 文件</translation>
    </message>
    <message>
        <source>The program&apos;s other .cu, .cpp and .c files</source>
        <translation>程序的其他 .cu、.cpp 和 .c 文件</translation>
    </message>
    <message>
        <source>A .cu file with main(), or a program that “gridlens build” has made</source>
        <translation>含 main() 的 .cu 文件，或由“gridlens build”构建的程序</translation>
    </message>
    <message>
        <source>Run a project&apos;s own build, so that “gridlens record” can run what it makes</source>
        <translation>运行项目自己的构建命令，使“gridlens record”能运行构建出的程序</translation>
    </message>
    <message>
        <source>The build, after --, such as: -- make</source>
        <translation>构建命令，写在 -- 之后，例如：-- make</translation>
    </message>
    <message>
        <source>Check every block of a long launch in full, however long that takes</source>
        <translation>完整检查长时间启动的每个线程块，无论需要多久</translation>
    </message>
</context>
<context>
    <name>KeyList</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Mouse and keys</source>
        <translation>鼠标与按键</translation>
    </message>
    <message>
        <source>Point: see who handles an element
Click: select it
Double-click: light up its block
Scroll: zoom
Drag: move
Arrow keys: move the selection
Enter: zoom to the selection
In Steps, Left and Right: one step
In Steps, Space: play or pause
In Steps, Up and Down: another thread
</source>
        <translation>指向：查看由谁处理这个元素
单击：选中它
双击：高亮它的线程块
滚轮：缩放
拖动：平移
方向键：移动选择
回车：放大到所选内容
步骤视图中的左、右方向键：走一步
步骤视图中的空格：播放或暂停
步骤视图中的上、下方向键：换一个线程
</translation>
    </message>
</context>
<context>
    <name>Lanes</name>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>Bus</source>
        <translation>总线</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Bus up</source>
        <translation>总线上行</translation>
    </message>
    <message>
        <source>Bus down</source>
        <translation>总线下行</translation>
    </message>
</context>
<context>
    <name>LanguageChoice</name>
    <message>
        <source>Language of the text</source>
        <translation>文字的语言</translation>
    </message>
</context>
<context>
    <name>Margin</name>
    <message>
        <source>%1 of 32 lanes are active here, on average.</source>
        <translation>这里 32 个通道中平均有 %1 个在工作。</translation>
    </message>
    <message>
        <source>%1: %2 in %3, so %4 per request.</source>
        <translation>%1：%3共 %2，即每次请求 %4。</translation>
    </message>
</context>
<context>
    <name>Measure</name>
    <message>
        <source>%1: %2 shapes</source>
        <translation>%1：%2 种形状</translation>
    </message>
    <message>
        <source>%1: no shape can be timed</source>
        <translation>%1：没有可以计时的形状</translation>
    </message>
    <message>
        <source>Wrote %1, with times from the %2.</source>
        <translation>已写入 %1，耗时在 %2 上测得。</translation>
    </message>
</context>
<context>
    <name>Measuring</name>
    <message>
        <source>Measured on this %1</source>
        <translation>在这块 %1 上实测</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
</context>
<context>
    <name>Notices</name>
    <message>
        <source>The file has changed on disk</source>
        <translation>磁盘上的文件已改变</translation>
    </message>
    <message>
        <source>The file was not reloaded, so that your edits here are not lost.</source>
        <translation>没有重新载入，以免丢失这里的修改。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新载入</translation>
    </message>
    <message>
        <source>Keep mine</source>
        <translation>保留我的</translation>
    </message>
    <message>
        <source>Which encoding does this file have?</source>
        <translation>这个文件用的是哪种编码？</translation>
    </message>
    <message>
        <source>Your edits have no backup</source>
        <translation>你的修改没有备份</translation>
    </message>
    <message>
        <source>Save them somewhere else.</source>
        <translation>请把它们保存到别处。</translation>
    </message>
    <message>
        <source>Unsaved work was found</source>
        <translation>发现未保存的工作</translation>
    </message>
    <message>
        <source>gridlens ended without saving it, at %1.</source>
        <translation>gridlens 于 %1 退出，没有保存它。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>The program cannot be built</source>
        <translation>程序无法构建</translation>
    </message>
    <message>
        <source>The program could not go on</source>
        <translation>程序无法继续</translation>
    </message>
    <message>
        <source>The data of this launch did not fit in the %1 that gridlens keeps, so the canvas shows another launch.</source>
        <translation>gridlens 最多保留 %1 数据，这次启动的数据放不下，所以画布显示的是另一次启动。</translation>
    </message>
    <message>
        <source>It had no findings.</source>
        <translation>它没有任何问题。</translation>
    </message>
    <message>
        <source>This launch cannot be opened</source>
        <translation>无法打开这次启动</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1，第 %2 行</translation>
    </message>
    <message>
        <source>Host code</source>
        <translation>主机代码</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Host lines</source>
        <translation>主机代码</translation>
    </message>
    <message>
        <source>Fetch the compiler</source>
        <translation>下载编译器</translation>
    </message>
    <message>
        <source>Add .x</source>
        <translation>加上 .x</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Add its folder…</source>
        <translation>添加所在文件夹…</translation>
    </message>
    <message>
        <source>The folder that holds %1</source>
        <translation>%1 所在的文件夹</translation>
    </message>
    <message>
        <source>This cannot run</source>
        <translation>无法运行</translation>
    </message>
    <message>
        <source>The kernel does not compile</source>
        <translation>核函数无法编译</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Awkward sizes</source>
        <translation>刁钻尺寸</translation>
    </message>
    <message>
        <source>Back to the earlier size</source>
        <translation>回到之前的尺寸</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>This finding depends on a size that gridlens guessed.</source>
        <translation>这个结论依赖于 gridlens 猜测的尺寸。</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>未比较</translation>
    </message>
    <message>
        <source>Not all checks ran</source>
        <translation>有些检查没有进行</translation>
    </message>
    <message>
        <source>Results match</source>
        <translation>与参考一致</translation>
    </message>
    <message>
        <source>Results differ</source>
        <translation>与参考不一致</translation>
    </message>
    <message>
        <source>What the kernel assumes</source>
        <translation>核函数的前提条件</translation>
    </message>
    <message>
        <source>Show a size that fails</source>
        <translation>显示一个会出错的尺寸</translation>
    </message>
    <message>
        <source>%1 (same cause)</source>
        <translation>%1（原因相同）</translation>
    </message>
    <message>
        <source>Watch it happen</source>
        <translation>看它如何发生</translation>
    </message>
    <message>
        <source>This launch is part of Thrust or CUB, so it is checked but not shown.</source>
        <translation>这次启动属于 Thrust 或 CUB，因此只检查，不显示。</translation>
    </message>
    <message>
        <source>%1, line %2 of %3</source>
        <translation>%1，%3 第 %2 行</translation>
    </message>
</context>
<context>
    <name>Npy</name>
    <message>
        <source>it does not start with the .npy signature</source>
        <translation>文件开头不是 .npy 的标识</translation>
    </message>
    <message>
        <source>its version is unknown</source>
        <translation>版本未知</translation>
    </message>
    <message>
        <source>the file is cut short</source>
        <translation>文件不完整</translation>
    </message>
    <message>
        <source>its header is damaged</source>
        <translation>文件头已损坏</translation>
    </message>
    <message>
        <source>its data type is %1, not plain numbers</source>
        <translation>它的数据类型是 %1，不是普通的数值</translation>
    </message>
    <message>
        <source>it has too many numbers</source>
        <translation>其中的数太多</translation>
    </message>
</context>
<context>
    <name>OccupancyPage</name>
    <message>
        <source>Compute capability</source>
        <translation>计算能力</translation>
    </message>
    <message>
        <source>%1 (this GPU)</source>
        <translation>%1（本机 GPU）</translation>
    </message>
    <message>
        <source>The CUDA Toolkit cannot analyse this kernel for that compute capability.</source>
        <translation>CUDA 工具包无法针对该计算能力分析这个核函数。</translation>
    </message>
    <message>
        <source>%1 occupancy: %2 of %3</source>
        <translation>占用率 %1：%2 / %3</translation>
    </message>
    <message>
        <source>One SM&apos;s warp slots, coloured by block</source>
        <translation>一个 SM 的线程束槽位，按线程块着色</translation>
    </message>
    <message>
        <source>Some warps are also partly empty, so only %1 of the SM&apos;s lanes have a thread.</source>
        <translation>有些线程束本身也没有填满，所以 SM 的通道只有 %1 分到了线程。</translation>
    </message>
    <message>
        <source>%1, the limit</source>
        <translation>%1，瓶颈</translation>
    </message>
    <message>
        <source>A block takes %1, %2 registers (%3 per thread, rounded up) and %4 of shared memory. An SM has %5 registers and %6 of shared memory.</source>
        <translation>一个线程块占用 %1、%2 个寄存器（每线程 %3 个，已向上取整）和 %4共享内存。一个 SM 有 %5 个寄存器和 %6 共享内存。</translation>
    </message>
    <message>
        <source>Blocks that each resource has room for</source>
        <translation>每种资源能容纳的线程块数</translation>
    </message>
    <message>
        <source>Warp slots</source>
        <translation>线程束槽位</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限制</translation>
    </message>
</context>
<context>
    <name>PageWidget</name>
    <message>
        <source>This launch cannot run, so it has no cost.</source>
        <translation>这次启动无法运行，所以没有开销。</translation>
    </message>
    <message>
        <source>This launch had to be stopped, so its memory traffic is not counted.</source>
        <translation>这次启动被终止了，所以没有统计访存量。</translation>
    </message>
    <message>
        <source>Working it out…</source>
        <translation>正在计算…</translation>
    </message>
</context>
<context>
    <name>PageWords</name>
    <message>
        <source>The question was</source>
        <translation>刚才的问题</translation>
    </message>
    <message>
        <source>Think first</source>
        <translation>想一想</translation>
    </message>
    <message>
        <source>Remember</source>
        <translation>要点</translation>
    </message>
    <message>
        <source>Only a part of the code is shown.</source>
        <translation>只显示了部分代码。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>揭晓</translation>
    </message>
</context>
<context>
    <name>Pictures</name>
    <message>
        <source>the file is cut short</source>
        <translation>文件不完整</translation>
    </message>
</context>
<context>
    <name>Program</name>
    <message>
        <source>host memory</source>
        <translation>主机内存</translation>
    </message>
    <message>
        <source>device memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>managed memory</source>
        <translation>统一内存</translation>
    </message>
    <message>
        <source>pinned memory</source>
        <translation>锁页内存</translation>
    </message>
    <message>
        <source>registered memory</source>
        <translation>已注册的内存</translation>
    </message>
    <message>
        <source>a device variable</source>
        <translation>设备变量</translation>
    </message>
    <message>
        <source>the %1 from line %2</source>
        <translation>第 %2 行分配的%1</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>This call accesses %1 bytes, but %2 has only %3 bytes from the given pointer to its end.</source>
        <translation>这次调用要访问 %1 字节，而 %2 从给定的指针到末尾只有 %3 字节。</translation>
    </message>
    <message>
        <source>Each row in this call has %1 bytes, which is more than the pitch of %2 given for %3.</source>
        <translation>这次调用每行有 %1 字节，超过了为 %3 给出的行距 %2。</translation>
    </message>
    <message>
        <source>This call needs a pointer to device memory, but was given a pointer to host memory.</source>
        <translation>这次调用需要指向显存的指针，传入的却是指向主机内存的指针。</translation>
    </message>
    <message>
        <source>The direction of this copy says that %1 is host memory, but it is on the device. Check the direction and the order of the arguments: the destination comes first, then the source.</source>
        <translation>按照拷贝方向，%1 应当是主机内存，但它其实在设备上。请检查拷贝方向和参数顺序：目标在前，源在后。</translation>
    </message>
    <message>
        <source>This call uses %1, which was freed at line %2.</source>
        <translation>这次调用使用了 %1，而它已在第 %2 行释放。</translation>
    </message>
    <message>
        <source>The symbol in this copy is not a __device__ or __constant__ variable. Pass the variable itself, without &amp; or quotes.</source>
        <translation>这次拷贝的符号不是 __device__ 或 __constant__ 变量。请直接给出变量，不要加 &amp; 或引号。</translation>
    </message>
    <message>
        <source>This call was given a null pointer.</source>
        <translation>这次调用得到的是空指针。</translation>
    </message>
    <message>
        <source>Address 0x%1 does not point to enough valid host memory for this call.</source>
        <translation>地址 0x%1 处没有足够的有效主机内存供这次调用使用。</translation>
    </message>
    <message>
        <source>This frees %1, which was already freed at line %2.</source>
        <translation>这里释放了 %1，而它已在第 %2 行释放过。</translation>
    </message>
    <message>
        <source>This pointer points %1 past the start of %2. Only the start of an allocation can be freed.</source>
        <translation>这个指针指向 %2 起点之后 %1处。释放时必须传入分配得到的起始地址。</translation>
    </message>
    <message>
        <source>This pointer was not allocated by CUDA. Release memory from malloc with free, and memory from new with delete.</source>
        <translation>这个指针不是 CUDA 分配的。malloc 分配的内存要用 free 释放，new 分配的要用 delete 释放。</translation>
    </message>
    <message>
        <source>%1 is a variable, and cannot be freed.</source>
        <translation>%1 是变量，不能释放。</translation>
    </message>
    <message>
        <source>This call cannot free %1. For %2, use %3.</source>
        <translation>这次调用不能释放 %1。%2请用 %3 释放。</translation>
    </message>
    <message>
        <source>%1 uses %2, which was freed at line %3.</source>
        <translation>%1 使用了 %2，而它已在第 %3 行释放。</translation>
    </message>
    <message>
        <source>%1 uses a pointer that is stored in its data and points to host memory. Copying a struct to the device does not copy what its pointers point to.</source>
        <translation>%1 使用了存放在数据里的一个指针，而它指向主机内存。把结构体拷贝到设备上，并不会拷贝其中的指针所指的内容。</translation>
    </message>
    <message>
        <source>%1 was given host memory for %2, but a kernel cannot access ordinary host memory. Allocate device memory with cudaMalloc, and copy the data there.</source>
        <translation>传给 %1 的 %2 是普通的主机内存，核函数无法访问。请用 cudaMalloc 分配显存，并把数据拷贝过去。</translation>
    </message>
    <message>
        <source>The program crashed, because host code accessed %1, which was freed at line %2.</source>
        <translation>程序崩溃了，因为主机代码访问了 %1，而它已在第 %2 行释放。</translation>
    </message>
    <message>
        <source>The program crashed, because host code accessed %1. Host code cannot use device memory directly, so copy the data with cudaMemcpy.</source>
        <translation>程序崩溃了，因为主机代码访问了 %1。主机代码不能直接访问显存，请用 cudaMemcpy 拷贝数据。</translation>
    </message>
    <message>
        <source>The program crashed in host code, because of an invalid address or a stack overflow (SIGSEGV).</source>
        <translation>程序在主机代码中崩溃：访问了无效地址，或发生了栈溢出（SIGSEGV）。</translation>
    </message>
    <message>
        <source>The program aborted in host code (SIGABRT). The usual cause is a failed assert or an uncaught exception.</source>
        <translation>程序在主机代码中中止（SIGABRT）。常见原因是断言失败或异常未被捕获。</translation>
    </message>
    <message>
        <source>The program crashed in host code (SIGFPE). The usual cause is an integer division by zero.</source>
        <translation>程序在主机代码中崩溃（SIGFPE）。常见原因是整数除以零。</translation>
    </message>
    <message>
        <source>The program was ended by signal %1.</source>
        <translation>程序被信号 %1 终止。</translation>
    </message>
    <message>
        <source>the launch of %1 at line %2</source>
        <translation>第 %2 行对 %1 的启动</translation>
    </message>
    <message>
        <source>the cudaMemset at line %1</source>
        <translation>第 %1 行的 cudaMemset</translation>
    </message>
    <message>
        <source>the copy at line %1</source>
        <translation>第 %1 行的拷贝</translation>
    </message>
    <message>
        <source>Host code uses %1 here, at byte %2.</source>
        <translation>主机代码在这里使用了 %1 的第 %2 字节。</translation>
    </message>
    <message>
        <source>Before this call, host code changed %1, at byte %2.</source>
        <translation>在这次调用之前，主机代码改动了 %1 的第 %2 字节。</translation>
    </message>
    <message>
        <source>This call writes %1, at byte %2.</source>
        <translation>这次调用写入 %1 的第 %2 字节。</translation>
    </message>
    <message>
        <source>This call reads %1, at byte %2.</source>
        <translation>这次调用读取 %1 的第 %2 字节。</translation>
    </message>
    <message>
        <source>On a GPU, %1 may still be writing there.</source>
        <translation>在 GPU 上，%1可能还在写入那里。</translation>
    </message>
    <message>
        <source>On a GPU, %1 may still be reading there.</source>
        <translation>在 GPU 上，%1可能还在读取那里。</translation>
    </message>
    <message>
        <source>The two calls are in different streams, so they can run in any order. Use one stream, or make this stream wait with cudaStreamWaitEvent().</source>
        <translation>这两次调用在不同的流中，先后顺序不确定。请使用同一个流，或用 cudaStreamWaitEvent() 让这个流等待。</translation>
    </message>
    <message>
        <source>That call only queues its work, and returns at once. Wait for the work to finish first, for example with cudaDeviceSynchronize().</source>
        <translation>那次调用只是把工作放入队列，随即返回。请先等它完成，例如调用 cudaDeviceSynchronize()。</translation>
    </message>
    <message>
        <source>This call copies uninitialised data: nothing had been written to that part of %1.</source>
        <translation>这次调用拷贝的是未初始化的数据：%1 的这一部分从未被写入。</translation>
    </message>
    <message>
        <source>The program never calls %1 for %2 (%3). The driver frees the memory at exit, so the leak matters only if the program allocates in a loop or runs for a long time.</source>
        <translation>程序从未对 %2（%3）调用 %1。驱动会在程序退出时释放这块内存，所以只有在循环中分配或程序长期运行时，这种泄漏才有影响。</translation>
    </message>
    <message>
        <source>The program ends without waiting for %1.</source>
        <translation>程序没有等待 %1 就结束了。</translation>
    </message>
    <message>
        <source>A kernel&apos;s printf output appears only when the host waits for the GPU, so this output is lost.</source>
        <translation>核函数的 printf 输出要到主机等待 GPU 时才会显示，所以这些输出丢失了。</translation>
    </message>
    <message>
        <source>A launch returns at once, so the kernel may not have run, and its errors are never reported.</source>
        <translation>启动调用会立即返回，所以核函数可能没有运行，它的错误也不会被发现。</translation>
    </message>
    <message>
        <source>Call cudaDeviceSynchronize() after the launch.</source>
        <translation>请在启动之后调用 cudaDeviceSynchronize()。</translation>
    </message>
    <message>
        <source>The call changed no memory.</source>
        <translation>这次调用没有改动任何内存。</translation>
    </message>
    <message>
        <source>The program was stopped before it finished.</source>
        <translation>程序在结束之前被停止了。</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>注册</translation>
    </message>
    <message>
        <source>Allocate</source>
        <translation>分配</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>Bad copy</source>
        <translation>错误的拷贝</translation>
    </message>
    <message>
        <source>Host memory given to a kernel</source>
        <translation>把主机内存传给了核函数</translation>
    </message>
    <message>
        <source>Used after it was freed</source>
        <translation>释放后仍在使用</translation>
    </message>
    <message>
        <source>The program crashed</source>
        <translation>程序崩溃了</translation>
    </message>
    <message>
        <source>Two streams race</source>
        <translation>两个流之间有竞争</translation>
    </message>
    <message>
        <source>The host did not wait</source>
        <translation>主机没有等待</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Never freed</source>
        <translation>从未释放</translation>
    </message>
    <message>
        <source>Never waited for</source>
        <translation>从未等待</translation>
    </message>
    <message>
        <source>Uninitialised device memory</source>
        <translation>未初始化的显存</translation>
    </message>
    <message>
        <source>Bad free</source>
        <translation>错误的释放</translation>
    </message>
    <message>
        <source>This happened %1 times at this line.</source>
        <translation>这个问题在这一行出现了 %1 次。</translation>
    </message>
    <message>
        <source>The program was stopped.</source>
        <translation>程序已被停止。</translation>
    </message>
    <message>
        <source>The program ended with exit code %1.</source>
        <translation>程序已结束，退出码为 %1。</translation>
    </message>
    <message>
        <source>The times that the program measured show how long gridlens took to check its kernels, not how fast they run on a GPU.</source>
        <translation>程序测得的时间是 gridlens 检查核函数所用的时间，不代表核函数在 GPU 上的速度。</translation>
    </message>
    <message>
        <source>The program printed more than %1, so some of its output is missing.</source>
        <translation>程序的输出超过了 %1，所以有一部分缺失。</translation>
    </message>
    <message>
        <source>The pointer %1 does not point to device memory.</source>
        <translation>指针 %1 不指向任何显存。</translation>
    </message>
    <message>
        <source>The pointer %1 points to %2, counting from the start of the allocation.</source>
        <translation>指针 %1 指向 %2，从分配的起点算起。</translation>
    </message>
    <message>
        <source>cudaMemset sets each byte, and %1 does not fit in a byte. So every byte of %2 becomes %3. To set whole numbers, copy them from the host, or write them in a kernel.</source>
        <translation>cudaMemset 按字节赋值，而 %1 放不进一个字节，所以 %2 的每个字节都变成了 %3。要设置完整的数值，请从主机复制，或者用核函数写入。</translation>
    </message>
    <message>
        <source>cudaMemset sets each byte of %1 to %2, but %3 reads numbers of %4 bytes there, which are not %2. To set whole numbers, copy them from the host, or write them in a kernel.</source>
        <translation>cudaMemset 把 %1 的每个字节设为 %2，但 %3 在那里读取的是 %4 字节的数，它们并不等于 %2。要设置完整的数值，请从主机复制，或者用核函数写入。</translation>
    </message>
    <message>
        <source>cudaMemset sets bytes</source>
        <translation>cudaMemset 按字节赋值</translation>
    </message>
    <message>
        <source>the call of %1 at line %2</source>
        <translation>第 %2 行对 %1 的调用</translation>
    </message>
    <message>
        <source>%1 reads uninitialised data for its operand %2: nothing had been written to that part of %3.</source>
        <translation>%1 的操作数 %2 是未初始化的数据：%3 的这一部分从未被写入。</translation>
    </message>
    <message>
        <source>%1 needs %2 bytes for its operand %3, but %4 has only %5 bytes from the given pointer to its end. Check the sizes that the call was given. The call changed no memory.</source>
        <translation>%1 的操作数 %3 需要 %2 字节，而 %4 从给定的指针到末尾只有 %5 字节。请检查传给这次调用的各个尺寸。这次调用没有改动任何内存。</translation>
    </message>
    <message>
        <source>a repeat</source>
        <translation>重复启动</translation>
    </message>
    <message>
        <source>A library call goes out of bounds</source>
        <translation>库函数调用越界</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Launches that were not checked again: %1. Each repeats an earlier launch that was checked, and makes exactly the same accesses.</source>
        <translation>有 %1 次启动没有重新检查。它们都与先前检查过的某次启动相同，访问的内存完全一样。</translation>
    </message>
    <message>
        <source>The random numbers from cuRAND have the right distribution, but are not the ones that NVIDIA&apos;s library would give.</source>
        <translation>cuRAND 给出的随机数分布正确，但与 NVIDIA 的库生成的数值不同。</translation>
    </message>
    <message>
        <source>launched by a kernel</source>
        <translation>由核函数启动</translation>
    </message>
    <message>
        <source>Launches that were too long to check in full: %1. Races and uninitialised reads were looked for only in their first and last blocks, and gaps not at all. “gridlens record --check-all” checks every block.</source>
        <translation>因耗时过长而未完整检查的启动：%1 次。只在它们最前和最后的线程块中查找了竞争和未初始化读取，没有查找遗漏。“gridlens record --check-all”会检查每个线程块。</translation>
    </message>
</context>
<context>
    <name>ProgramReport</name>
    <message>
        <source>Line %1 launches %2</source>
        <translation>第 %1 行启动 %2</translation>
    </message>
    <message>
        <source>More launches from this line with the same outcome: %1.</source>
        <translation>这一行另有 %1 次类似的启动，结果相同。</translation>
    </message>
    <message>
        <source>No findings in the host code.</source>
        <translation>主机代码中没有发现问题。</translation>
    </message>
    <message>
        <source>Start with the call at line %1. Later findings may follow from it.</source>
        <translation>请先处理第 %1 行的调用，后面的问题可能都由它引起。</translation>
    </message>
    <message>
        <source>Line %1 calls Thrust or CUB, with no errors. Launches: %2.</source>
        <translation>第 %1 行调用了 Thrust 或 CUB，共启动 %2 次，没有错误。</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>this buffer cannot be stored as a picture; save it as .npy</source>
        <translation>这个缓冲区无法存成图像，请保存为 .npy</translation>
    </message>
    <message>
        <source>its JSON is invalid at byte %1</source>
        <translation>JSON 在第 %1 字节处有错</translation>
    </message>
    <message>
        <source>its data cannot be read</source>
        <translation>数据无法读取</translation>
    </message>
    <message>
        <source>a value is wrong: %1</source>
        <translation>有一个值不对：%1</translation>
    </message>
</context>
<context>
    <name>Quantities</name>
    <message>
        <source>1 thread</source>
        <translation>1 个线程</translation>
    </message>
    <message>
        <source>%1 threads</source>
        <translation>%1 个线程</translation>
    </message>
    <message>
        <source>1 warp</source>
        <translation>1 个线程束</translation>
    </message>
    <message>
        <source>%1 warps</source>
        <translation>%1 个线程束</translation>
    </message>
    <message>
        <source>1 block</source>
        <translation>1 个线程块</translation>
    </message>
    <message>
        <source>%1 blocks</source>
        <translation>%1 个线程块</translation>
    </message>
    <message>
        <source>1 element</source>
        <translation>1 个元素</translation>
    </message>
    <message>
        <source>%1 elements</source>
        <translation>%1 个元素</translation>
    </message>
    <message>
        <source>1 request</source>
        <translation>1 次请求</translation>
    </message>
    <message>
        <source>%1 requests</source>
        <translation>%1 次请求</translation>
    </message>
    <message>
        <source>1 byte</source>
        <translation>1 字节</translation>
    </message>
    <message>
        <source>%1 bytes</source>
        <translation>%1 字节</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>block %1, thread %2</source>
        <translation>线程块 %1 的线程 %2</translation>
    </message>
</context>
<context>
    <name>Record</name>
    <message>
        <source>launch %1, at line %2 of %3</source>
        <translation>第 %1 次启动，位于 %3 第 %2 行</translation>
    </message>
</context>
<context>
    <name>ShapesPage</name>
    <message>
        <source>Heat</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Time, µs</source>
        <translation>耗时（µs）</translation>
    </message>
    <message>
        <source>Sectors a request</source>
        <translation>每次请求的扇区数</translation>
    </message>
    <message>
        <source>Occupancy, %</source>
        <translation>占用率（%）</translation>
    </message>
    <message>
        <source>Sweep progress</source>
        <translation>扫描进度</translation>
    </message>
    <message>
        <source>%v of %m</source>
        <translation>%v / %m</translation>
    </message>
    <message>
        <source>Keep the current shape on a second canvas, and then choose another to compare</source>
        <translation>把当前形状留在第二块画布上，再选择另一种来比较</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Remove all shapes except the pinned ones</source>
        <translation>只保留固定的形状</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Sectors</source>
        <translation>扇区</translation>
    </message>
    <message>
        <source>Wavefronts</source>
        <translation>波前</translation>
    </message>
    <message>
        <source>Occ.</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>A pinned shape runs again after each edit</source>
        <translation>固定的形状在每次编辑后都会重新运行</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>Idle threads</source>
        <translation>空闲线程</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Each block shape that you try is listed here. Click Sweep to try all the sensible ones.</source>
        <translation>你试过的每种线程块形状都会列在这里。点击“扫描”可以尝试所有合理的形状。</translation>
    </message>
    <message>
        <source>There are no times without a GPU, so the shapes are ranked by memory traffic.</source>
        <translation>没有 GPU 就测不了耗时，所以这些形状按访存量排序。</translation>
    </message>
    <message>
        <source>Registers are capped at %1.</source>
        <translation>寄存器上限为 %1。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1，分为 %2</translation>
    </message>
    <message>
        <source>Grid %1</source>
        <translation>网格 %1</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排比较</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
</context>
<context>
    <name>SlideWords</name>
    <message>
        <source>The program prints</source>
        <translation>程序的输出</translation>
    </message>
    <message>
        <source>(nothing)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>The kernel prints</source>
        <translation>核函数的输出</translation>
    </message>
</context>
<context>
    <name>SpacesPage</name>
    <message>
        <source>Register cap</source>
        <translation>寄存器上限</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Latency, by pointer chasing</source>
        <translation>延迟（指针追逐测得）</translation>
    </message>
    <message>
        <source>Global</source>
        <translation>全局</translation>
    </message>
    <message>
        <source>All threads, until it is freed</source>
        <translation>所有线程，直到被释放</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>One block, while it runs</source>
        <translation>一个线程块，在它运行期间</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>All threads, read-only, for the program&apos;s life</source>
        <translation>所有线程，只读，整个程序期间</translation>
    </message>
    <message>
        <source>Local</source>
        <translation>局部</translation>
    </message>
    <message>
        <source>One thread, while it runs</source>
        <translation>一个线程，在它运行期间</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Scope and lifetime</source>
        <translation>作用域与生命期</translation>
    </message>
    <message>
        <source>This kernel keeps</source>
        <translation>这个核函数存放</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>传输量</translation>
    </message>
    <message>
        <source>spills</source>
        <translation>溢出</translation>
    </message>
    <message>
        <source>%1 + spills</source>
        <translation>%1 + 溢出</translation>
    </message>
    <message>
        <source>%1 cycles</source>
        <translation>%1 个周期</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>%1 a thread</source>
        <translation>每线程 %1</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>%1 a thread, with spills</source>
        <translation>每线程 %1，有溢出</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>The CUDA Toolkit cannot assemble this kernel for that compute capability.</source>
        <translation>CUDA 工具包无法针对该计算能力汇编这个核函数。</translation>
    </message>
    <message>
        <source>With %1 registers, each thread&apos;s code spills %2 to local memory, and loads %3 back.</source>
        <translation>只有 %1 个寄存器时，每个线程的代码向局部内存溢出 %2，再读回 %3。</translation>
    </message>
    <message>
        <source>Nothing spills, and this kernel&apos;s %1 registers fit under every cap. To see spills, try the example “48 values in registers”.</source>
        <translation>没有寄存器溢出：这个核函数只用 %1 个寄存器，不超过任何可选的上限。想看溢出，请试试示例“寄存器里的 48 个值”。</translation>
    </message>
    <message>
        <source>Nothing spills: %1 registers hold all that a thread needs.</source>
        <translation>没有溢出：%1 个寄存器装得下线程所需的一切。</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>不限制</translation>
    </message>
    <message>
        <source>Capped at %1</source>
        <translation>限制为 %1</translation>
    </message>
    <message>
        <source>a tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>Cost of the cap</source>
        <translation>限制的代价</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
</context>
<context>
    <name>StepWords</name>
    <message>
        <source>global</source>
        <translation>全局</translation>
    </message>
    <message>
        <source>constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>local</source>
        <translation>局部</translation>
    </message>
    <message>
        <source>register</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>lines %1–%2</source>
        <translation>第 %1–%2 行</translation>
    </message>
    <message>
        <source>Thread %1 reads %2, which nothing has written.</source>
        <translation>线程 %1 读取了从未写入的 %2。</translation>
    </message>
    <message>
        <source>Thread %1 accesses %2 at an address that does not suit its size.</source>
        <translation>线程 %1 访问 %2 时，地址没有按其大小对齐。</translation>
    </message>
    <message>
        <source>Thread %1 writes %2, which is out of bounds.</source>
        <translation>线程 %1 写入 %2，越界了。</translation>
    </message>
    <message>
        <source>Thread %1 reads %2, which is out of bounds.</source>
        <translation>线程 %1 读取 %2，越界了。</translation>
    </message>
    <message>
        <source>This block does too much to be kept whole, so the steps show only its start.</source>
        <translation>这个线程块的工作太多，无法完整记录，所以只显示开头的步骤。</translation>
    </message>
    <message>
        <source>This block does not end. The steps go as far as it got.</source>
        <translation>这个线程块没有结束。步骤只显示到它停下的地方。</translation>
    </message>
    <message>
        <source>thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>%1 reads %2</source>
        <translation>%1 读到 %2</translation>
    </message>
    <message>
        <source>an unset value</source>
        <translation>未设置的值</translation>
    </message>
    <message>
        <source>%1 ends as %2</source>
        <translation>%1 最终为 %2</translation>
    </message>
    <message>
        <source>If %1 comes first: %2.</source>
        <translation>如果 %1 在先：%2。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>turn %1</source>
        <translation>第 %1 轮</translation>
    </message>
</context>
<context>
    <name>StepsReport</name>
    <message>
        <source>The steps of block %1:</source>
        <translation>线程块 %1 的步骤：</translation>
    </message>
    <message>
        <source>up to the barrier on line %1</source>
        <translation>到第 %1 行的栅栏为止</translation>
    </message>
    <message>
        <source>up to the end</source>
        <translation>到结束为止</translation>
    </message>
    <message>
        <source>%1 of %2 active</source>
        <translation>%2中有 %1 个在工作</translation>
    </message>
</context>
<context>
    <name>Submissions</name>
    <message>
        <source>It is a link to %1, which has its own row.</source>
        <translation>它是指向 %1 的链接，那个文件另有一行。</translation>
    </message>
    <message>
        <source>It is not an ordinary file.</source>
        <translation>它不是普通文件。</translation>
    </message>
    <message>
        <source>It is a hidden folder.</source>
        <translation>它是隐藏的文件夹。</translation>
    </message>
    <message>
        <source>This folder has already been searched.</source>
        <translation>这个文件夹已经处理过了。</translation>
    </message>
    <message>
        <source>It contains only macOS metadata about another file.</source>
        <translation>它只含有 macOS 为另一个文件保存的元数据。</translation>
    </message>
    <message>
        <source>It is neither a source file nor a zip file.</source>
        <translation>它既不是源文件，也不是 zip 文件。</translation>
    </message>
    <message>
        <source>It is larger than the limit of %1 MiB.</source>
        <translation>它超过了 %1 MiB 的上限。</translation>
    </message>
    <message>
        <source>It contains no kernel.</source>
        <translation>它不含核函数。</translation>
    </message>
    <message>
        <source>zip files inside zip files are opened at most %1 levels deep</source>
        <translation>嵌套的 zip 文件最多打开 %1 层</translation>
    </message>
    <message>
        <source>the rest of it is past the limit of %1 files and %2 MiB for a zip file</source>
        <translation>其余部分超过了每个 zip 文件 %1 个文件、%2 MiB 的上限</translation>
    </message>
    <message>
        <source>It contains no files.</source>
        <translation>它不含任何文件。</translation>
    </message>
</context>
<context>
    <name>SweepText</name>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Sectors</source>
        <translation>扇区</translation>
    </message>
    <message>
        <source>Wavefronts</source>
        <translation>波前</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>%1, %2 shapes, on the GPU engine</source>
        <translation>%1，%2 种形状，GPU 引擎</translation>
    </message>
    <message>
        <source>%1, %2 shapes, on the CPU engine</source>
        <translation>%1，%2 种形状，CPU 引擎</translation>
    </message>
</context>
<context>
    <name>TextReport</name>
    <message>
        <source>%1, %2 idle</source>
        <translation>%1，%2空闲</translation>
    </message>
    <message>
        <source>  %1: %2, %3 read, %4 written</source>
        <translation>  %1：%2，读取 %3 个，写入 %4 个</translation>
    </message>
    <message>
        <source>No thread read or wrote %1.</source>
        <translation>没有线程读写 %1。</translation>
    </message>
    <message>
        <source>%1 read by %2, at line %3</source>
        <translation>%1 由%2 在第 %3 行读取</translation>
    </message>
    <message>
        <source>%1 written by %2, at line %3</source>
        <translation>%1 由%2 在第 %3 行写入</translation>
    </message>
    <message>
        <source>Upload %1, kernel %2, download %3</source>
        <translation>上传 %1，核函数 %2，下载 %3</translation>
    </message>
    <message>
        <source>Occupancy %1 on compute capability %2, with %3 registers per thread</source>
        <translation>在计算能力 %2 上占用率为 %1，每线程 %3 个寄存器</translation>
    </message>
    <message>
        <source>This finding depends on a size that gridlens guessed.</source>
        <translation>这个结论依赖于 gridlens 猜测的尺寸。</translation>
    </message>
    <message>
        <source>Cause: %1</source>
        <translation>原因：%1</translation>
    </message>
    <message>
        <source>Checked fix: %1</source>
        <translation>已验证的修改：%1</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>To read it correctly, name its encoding, for example with --encoding GB18030.</source>
        <translation>要正确读取它，请指明编码，例如 --encoding GB18030。</translation>
    </message>
    <message>
        <source>The formula is wrapped in a kernel that ends with: %1</source>
        <translation>公式被包装进一个核函数，其结尾是：%1</translation>
    </message>
    <message>
        <source>This is form %1 of %2; choose another with --form.</source>
        <translation>这是 %2 种写法中的第 %1 种；可用 --form 选择其他写法。</translation>
    </message>
    <message>
        <source>The values of variables are shown for only %1 threads.</source>
        <translation>只显示了 %1 个线程的变量值。</translation>
    </message>
    <message>
        <source>Some accesses are shown without variables, because the replay of the debug build (-G) did not reach them.</source>
        <translation>有些访问没有显示变量值，因为回放调试构建（-G）时没有执行到它们。</translation>
    </message>
    <message>
        <source>Only the optimised build was traced. %1</source>
        <translation>只跟踪了优化后的构建。%1</translation>
    </message>
    <message>
        <source>The kernel printed more than %1, so some lines are missing.</source>
        <translation>核函数的输出超过了 %1，所以缺少一些行。</translation>
    </message>
    <message>
        <source>Only %1 accesses of the element are listed.</source>
        <translation>只列出了对该元素的 %1 次访问。</translation>
    </message>
    <message>
        <source>%1, grid %2, block %3, on the GPU engine</source>
        <translation>%1，网格 %2，线程块 %3，GPU 引擎</translation>
    </message>
    <message>
        <source>%1, grid %2, block %3, on the CPU engine</source>
        <translation>%1，网格 %2，线程块 %3，CPU 引擎</translation>
    </message>
    <message>
        <source>Printed:</source>
        <translation>输出：</translation>
    </message>
    <message>
        <source>No findings.</source>
        <translation>没有发现问题。</translation>
    </message>
    <message>
        <source>With the same cause:</source>
        <translation>原因相同的问题：</translation>
    </message>
    <message>
        <source>Other findings:</source>
        <translation>其他问题：</translation>
    </message>
    <message>
        <source>Only bounds were checked, in the corner blocks (%1 of %2), and every load gave 0.</source>
        <translation>只在角上的线程块中检查了是否越界（%2 个中的 %1 个），所有读取的结果都按 0 计。</translation>
    </message>
    <message>
        <source>A corner block ran too long and was stopped, so its later accesses were not checked.</source>
        <translation>角上的一个线程块运行太久，已被中止，所以没有检查它之后的访问。</translation>
    </message>
    <message>
        <source>This launch has a race, so the steps show only one of the orders that it can take.</source>
        <translation>这次启动存在数据竞争，所以这些步骤只是可能的顺序之一。</translation>
    </message>
    <message>
        <source>The kernels that this one launches were not run. “gridlens record” runs them, with the whole program.</source>
        <translation>这个核函数所启动的其他核函数没有运行。用“gridlens record”运行整个程序时才会运行它们。</translation>
    </message>
    <message>
        <source>This kernel has a cuda::barrier, or a barrier for part of a block. Races were therefore checked in full in only %1 of its %2 blocks.</source>
        <translation>这个核函数用到了 cuda::barrier，或者只同步部分线程的屏障。因此在 %2 个线程块中，只有 %1 个做了完整的数据竞争检查。</translation>
    </message>
    <message>
        <source>This launch is very long. Bounds were checked in all %2 blocks, but the other checks and the counts cover only %1 of them, at the two ends of the grid.</source>
        <translation>这次启动耗时很长。全部 %2 个线程块都做了越界检查，但其他检查和计数只涵盖网格两端的 %1 个线程块。</translation>
    </message>
</context>
<context>
    <name>ThreadLabels</name>
    <message>
        <source>thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>线程块 %1</translation>
    </message>
</context>
<context>
    <name>TimelinePage</name>
    <message>
        <source>Without a GPU, only the preset block shapes have a timeline. Click one of them.</source>
        <translation>没有 GPU 时，只有预设的线程块形状才有时间线。请点击其中一个。</translation>
    </message>
    <message>
        <source>A whole program around this launch</source>
        <translation>围绕这次启动的完整程序</translation>
    </message>
    <message>
        <source>The launch, magnified</source>
        <translation>放大后的启动过程</translation>
    </message>
    <message>
        <source>Whole program</source>
        <translation>完整程序</translation>
    </message>
    <message>
        <source>Around the launch</source>
        <translation>启动前后</translation>
    </message>
</context>
<context>
    <name>Times</name>
    <message>
        <source>This kernel needs no data transfer, so all of the time is spent computing.</source>
        <translation>这个核函数不需要传输，全部时间都用于计算。</translation>
    </message>
    <message>
        <source>%1 of the time is transfer: %2× as long as the kernel.</source>
        <translation>传输占总时间的 %1：拷贝的耗时是核函数的 %2 倍。</translation>
    </message>
    <message>
        <source>%1 of the time is transfer: the copies take about as long as the kernel.</source>
        <translation>传输占总时间的 %1：拷贝和核函数的耗时差不多。</translation>
    </message>
    <message>
        <source>Only %1 of the time is transfer: the kernel does enough work to be worth the copies.</source>
        <translation>传输只占总时间的 %1：核函数的计算量足够大，拷贝是值得的。</translation>
    </message>
    <message>
        <source>Timing needs an NVIDIA GPU. This launch ran on the CPU engine, and there are no stored times for this exact source and launch.</source>
        <translation>计时需要 NVIDIA GPU。这次启动在 CPU 引擎上运行，而这份源码和启动配置没有已存的耗时。</translation>
    </message>
    <message>
        <source>A launch with an error is not timed.</source>
        <translation>有错误的启动不计时。</translation>
    </message>
    <message>
        <source>A kernel with an uninitialised read or a divergent barrier is not timed: timing runs without checks, so it could hang or crash on the GPU.</source>
        <translation>读取未初始化内存或有线程未到达栅栏的核函数不计时：计时的时候不做检查，它可能在 GPU 上卡死或崩溃。</translation>
    </message>
    <message>
        <source>A kernel that prints is not timed, because printing would take most of the time.</source>
        <translation>会打印的核函数不计时，因为时间主要会花在打印上。</translation>
    </message>
    <message>
        <source>Not timed: on this GPU and without a register cap, the kernel needs too many registers for a block this large.</source>
        <translation>未计时：在这块 GPU 上，如果不限制寄存器数量，核函数所需的寄存器对这么大的线程块来说太多了。</translation>
    </message>
    <message>
        <source>This GPU cannot run code for the chosen compute capability, so the CPU engine ran the kernel, and nothing was timed.</source>
        <translation>这块 GPU 不能运行为所选计算能力编译的代码，所以核函数由 CPU 引擎运行，没有计时。</translation>
    </message>
    <message>
        <source>Not timed: this launch depends on device variables, or on pointers stored in memory, that the program had set up.</source>
        <translation>未计时：这次启动依赖于程序事先设置的设备变量，或存放在内存里的指针。</translation>
    </message>
    <message>
        <source>Only the optimised build is timed.</source>
        <translation>只对优化后的构建计时。</translation>
    </message>
    <message>
        <source>Stored: %1, %2</source>
        <translation>已存数据：%1，%2</translation>
    </message>
    <message>
        <source>%1 GB/s</source>
        <translation>%1 GB/s</translation>
    </message>
    <message>
        <source>A kernel is not timed if it uses textures, malloc, launches of its own or a cooperative grid.</source>
        <translation>用到纹理、malloc、动态并行或协作式网格的核函数不计时。</translation>
    </message>
</context>
<context>
    <name>ToolkitOffer</name>
    <message>
        <source>Fetching NVIDIA&apos;s compiler, under NVIDIA&apos;s licence…</source>
        <translation>正在按 NVIDIA 的许可协议下载 NVIDIA 的编译器…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>That did not work</source>
        <translation>没有成功</translation>
    </message>
</context>
<context>
    <name>Verdicts</name>
    <message>
        <source>The result is wrong in %1. The first is %2.</source>
        <translation>结果有 %1不对。第一个是 %2。</translation>
    </message>
    <message>
        <source>The result is right, but the work is not shared among the threads: one thread accesses memory %1 times, while the solution&apos;s busiest thread needs only %2.</source>
        <translation>结果正确，但工作没有分摊给各个线程：有一个线程访问了 %1 次内存，而参考答案里最忙的线程也只访问 %2 次。</translation>
    </message>
    <message>
        <source>The result is right, but the kernel moves %1 sectors of global memory, and at most %2 are allowed.</source>
        <translation>结果正确，但传输了 %1 个全局内存扇区，而上限是 %2 个。</translation>
    </message>
    <message>
        <source>The result is right, but the kernel takes %1 wavefronts in shared memory, and at most %2 are allowed.</source>
        <translation>结果正确，但在共享内存中用了 %1 个波前，而上限是 %2 个。</translation>
    </message>
    <message>
        <source>All %1 cases pass.</source>
        <translation>全部 %1 个用例通过。</translation>
    </message>
    <message>
        <source>The kernel&apos;s parameters must keep the names and types that the exercise gave them.</source>
        <translation>核函数的参数必须保持练习给定的名称和类型。</translation>
    </message>
    <message>
        <source>Not graded, because of a problem with this computer, not with the answer. %1</source>
        <translation>未评判：问题出在这台电脑上，与作答无关。%1</translation>
    </message>
    <message>
        <source>The answer includes %1, but an answer is graded by itself and can use only the exercise&apos;s own headers.</source>
        <translation>作答包含了 %1，但每份作答单独评判，只能使用练习自带的头文件。</translation>
    </message>
    <message>
        <source>With %1: %2</source>
        <translation>当 %1 时：%2</translation>
    </message>
    <message>
        <source>%1 more up to %2</source>
        <translation>另外 %1 个，直到 %2</translation>
    </message>
    <message>
        <source>no input</source>
        <translation>零个输入</translation>
    </message>
    <message>
        <source>%1 is %2, but should be %3.</source>
        <translation>%1 是 %2，正确值是 %3。</translation>
    </message>
    <message>
        <source>No thread wrote it.</source>
        <translation>没有线程写入它。</translation>
    </message>
    <message>
        <source>It was made from %1.</source>
        <translation>它由 %1 算出。</translation>
    </message>
    <message>
        <source>The expected value is made from %1.</source>
        <translation>正确值由 %1 算出。</translation>
    </message>
    <message>
        <source>Those are the right inputs, so look at the arithmetic.</source>
        <translation>输入没有用错，请检查运算本身。</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Does not compile</source>
        <translation>无法编译</translation>
    </message>
    <message>
        <source>Cannot run</source>
        <translation>无法运行</translation>
    </message>
    <message>
        <source>Other parameters</source>
        <translation>参数不符</translation>
    </message>
    <message>
        <source>Wrong result</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>Too much traffic</source>
        <translation>访存过多</translation>
    </message>
    <message>
        <source>Not parallel</source>
        <translation>没有并行</translation>
    </message>
    <message>
        <source>Not graded</source>
        <translation>未评分</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
</context>
<context>
    <name>WarpPage</name>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>The whole launch</source>
        <translation>整次启动</translation>
    </message>
    <message>
        <source>Warp %1 of block %2</source>
        <translation>线程块 %2 的线程束 %1</translation>
    </message>
    <message>
        <source>This warp accesses no memory.</source>
        <translation>这个线程束没有访问内存。</translation>
    </message>
    <message>
        <source>%1 of 32 lanes</source>
        <translation>%1 / 32 个通道</translation>
    </message>
    <message>
        <source>%1 of %2 bytes used</source>
        <translation>用到 %1 / %2 字节</translation>
    </message>
    <message>
        <source>Request %1 of the first %2</source>
        <translation>前 %2 次请求中的第 %1 次</translation>
    </message>
    <message>
        <source>Request %1 of %2</source>
        <translation>第 %1 / %2 次请求</translation>
    </message>
    <message>
        <source>The kernel accesses neither global nor shared memory.</source>
        <translation>核函数既没有访问全局内存，也没有访问共享内存。</translation>
    </message>
    <message>
        <source>Memory traffic is counted only for the optimised build.</source>
        <translation>只统计优化后构建的访存量。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Previous warp</source>
        <translation>上一个线程束</translation>
    </message>
    <message>
        <source>Next warp</source>
        <translation>下一个线程束</translation>
    </message>
    <message>
        <source>Previous request</source>
        <translation>上一次请求</translation>
    </message>
    <message>
        <source>Next request</source>
        <translation>下一次请求</translation>
    </message>
    <message>
        <source>Click a lane to select its thread</source>
        <translation>点击一个通道来选中它的线程</translation>
    </message>
    <message>
        <source>Lanes and memory</source>
        <translation>通道与内存</translation>
    </message>
</context>
<context>
    <name>WholeFile</name>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>The host code does not compile, so the kernel was compiled without it.</source>
        <translation>主机代码无法编译，所以只编译了核函数。</translation>
    </message>
    <message>
        <source>gridlens includes the usual C headers for you. To build with nvcc alone, add: #include &lt;cstdio&gt;</source>
        <translation>gridlens 已自动包含常用的 C 头文件。直接用 nvcc 时请加上：#include &lt;cstdio&gt;</translation>
    </message>
    <message>
        <source>%1 is not in the encoding %2, so some of its text looks wrong. The compiler reads the original bytes, so the results are not affected.</source>
        <translation>%1 的编码不是 %2，所以部分文字显示不正常。编译器按原样读取它的字节，结果不受影响。</translation>
    </message>
    <message>
        <source>The file for %1 has numbers with more precision than %2 can hold, so they were rounded.</source>
        <translation>%1 的文件中的数比 %2 精度更高，所以做了舍入。</translation>
    </message>
    <message>
        <source>This is a PyTorch extension. Its kernels are checked, and its host code is left out, so PyTorch is not needed.</source>
        <translation>这是一个 PyTorch 扩展。gridlens 只检查其中的核函数，略去主机代码，因此不需要安装 PyTorch。</translation>
    </message>
</context>
<context>
    <name>Window</name>
    <message>
        <source>A lesson or an exercise has its own launch settings, so the launch options are ignored.</source>
        <translation>课程或练习自带启动配置，因此不使用这些启动选项。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::AccessStrip</name>
    <message>
        <source>Accesses</source>
        <translation>访问</translation>
    </message>
    <message>
        <source>no buffer</source>
        <translation>无缓冲区</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ActivityBar</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Progress of the run</source>
        <translation>运行进度</translation>
    </message>
    <message>
        <source>Stop the run</source>
        <translation>停止运行</translation>
    </message>
    <message>
        <source>Running the kernel… The picture is from the last run.</source>
        <translation>正在运行核函数…图像仍是上一次的结果。</translation>
    </message>
    <message>
        <source>Running the kernel…</source>
        <translation>正在运行核函数…</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ArgumentsPanel</name>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>The kernel to launch. Type a template&apos;s arguments here, and press Enter.</source>
        <translation>要启动的核函数。可以在这里输入模板实参，然后按回车。</translation>
    </message>
    <message>
        <source>This kernel has no parameters.</source>
        <translation>这个核函数没有参数。</translation>
    </message>
    <message>
        <source>shared bytes</source>
        <translation>共享字节数</translation>
    </message>
    <message>
        <source>Data of %1</source>
        <translation>%1 的数据</translation>
    </message>
    <message>
        <source>Fill, load, save, or show as a picture</source>
        <translation>填充、载入、保存或显示为图像</translation>
    </message>
    <message>
        <source>Takes its value from %1 until you type one</source>
        <translation>在你输入数值之前，它的值跟随 %1</translation>
    </message>
    <message>
        <source>guessed</source>
        <translation>猜测</translation>
    </message>
    <message>
        <source>follows</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>as in the code</source>
        <translation>与代码中相同</translation>
    </message>
    <message>
        <source>Type its values, such as [1,2,1]</source>
        <translation>输入它的值，例如 [1,2,1]</translation>
    </message>
    <message>
        <source>Type a shape, or values such as [3,1,7] or &quot;text&quot;</source>
        <translation>输入形状，或者 [3,1,7]、&quot;text&quot; 这样的值</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::BufferMenu</name>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Zeros</source>
        <translation>全 0</translation>
    </message>
    <message>
        <source>Ones</source>
        <translation>全 1</translation>
    </message>
    <message>
        <source>0, 1, 2…</source>
        <translation>0, 1, 2…</translation>
    </message>
    <message>
        <source>The picture</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>From a file…</source>
        <translation>从文件载入…</translation>
    </message>
    <message>
        <source>Save the result…</source>
        <translation>保存结果…</translation>
    </message>
    <message>
        <source>Follow the size arguments</source>
        <translation>跟随尺寸参数</translation>
    </message>
    <message>
        <source>Show as numbers</source>
        <translation>显示为数字</translation>
    </message>
    <message>
        <source>Show as grey</source>
        <translation>显示为灰度</translation>
    </message>
    <message>
        <source>Show as 3 channels</source>
        <translation>显示为 3 通道</translation>
    </message>
    <message>
        <source>Show as 4 channels</source>
        <translation>显示为 4 通道</translation>
    </message>
    <message>
        <source>Data for %1</source>
        <translation>%1 的数据</translation>
    </message>
    <message>
        <source>Data (*.npy *.png *.jpg *.jpeg)</source>
        <translation>数据 (*.npy *.png *.jpg *.jpeg)</translation>
    </message>
    <message>
        <source>Cannot open the file</source>
        <translation>无法打开文件</translation>
    </message>
    <message>
        <source>Save the result</source>
        <translation>保存结果</translation>
    </message>
    <message>
        <source>Cannot save</source>
        <translation>无法保存</translation>
    </message>
    <message>
        <source>Small whole numbers</source>
        <translation>小整数</translation>
    </message>
    <message>
        <source>Type the values…</source>
        <translation>输入数值…</translation>
    </message>
    <message>
        <source>Numbers such as 3, 1, 7, rows such as [[1,2],[3,4]], or &quot;text&quot;:</source>
        <translation>数字（如 3, 1, 7）、多行（如 [[1,2],[3,4]]）或 &quot;text&quot;：</translation>
    </message>
    <message>
        <source>These values cannot be used</source>
        <translation>无法使用这些值</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::CallList</name>
    <message>
        <source>%1, line %2: %3 %4</source>
        <translation>%1，第 %2 行：%3 %4</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::Canvas</name>
    <message>
        <source>Canvas</source>
        <translation>画布</translation>
    </message>
    <message>
        <source>Second canvas</source>
        <translation>第二块画布</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::CanvasPair</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close the second canvas</source>
        <translation>关闭第二块画布</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::CaptionView</name>
    <message>
        <source>Threads and values of the step</source>
        <translation>这一步的线程和数值</translation>
    </message>
    <message>
        <source>Click to follow thread %1</source>
        <translation>单击以跟踪线程 %1</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::CodeView</name>
    <message>
        <source>Stops if %1</source>
        <translation>当 %1 时停下</translation>
    </message>
    <message>
        <source>Click for a breakpoint, and right-click for one with a condition</source>
        <translation>单击设置断点，右击设置条件断点</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ComparisonPanel</name>
    <message>
        <source>From the last check</source>
        <translation>上次检查的结果</translation>
    </message>
    <message>
        <source>Who wrote it?</source>
        <translation>是谁写的？</translation>
    </message>
    <message>
        <source>Step through it</source>
        <translation>逐步查看</translation>
    </message>
    <message>
        <source>Close the comparison</source>
        <translation>关闭对比</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::CourseMenu</name>
    <message>
        <source>Make your own</source>
        <translation>自己编写</translation>
    </message>
    <message>
        <source>&amp;Course</source>
        <translation>课程(&amp;C)</translation>
    </message>
    <message>
        <source>Start: %1</source>
        <translation>开始：%1</translation>
    </message>
    <message>
        <source>Continue: %1</source>
        <translation>继续：%1</translation>
    </message>
    <message>
        <source>Syllabus and progress…</source>
        <translation>课程大纲与进度…</translation>
    </message>
    <message>
        <source>Exercise: %1</source>
        <translation>练习：%1</translation>
    </message>
    <message>
        <source>Your lessons and courses</source>
        <translation>你的课与课程</translation>
    </message>
    <message>
        <source>Grade a class…</source>
        <translation>批改全班作业…</translation>
    </message>
    <message>
        <source>Export the whole lesson…</source>
        <translation>导出整节课…</translation>
    </message>
    <message>
        <source>Open a folder as a course…</source>
        <translation>把文件夹作为课程打开…</translation>
    </message>
    <message>
        <source>The folder with the lessons and exercises</source>
        <translation>存放课和练习的文件夹</translation>
    </message>
    <message>
        <source>New lesson, starting with this view</source>
        <translation>从当前视图开始新建一节课</translation>
    </message>
    <message>
        <source>New exercise, with this kernel as its solution…</source>
        <translation>以当前核函数为参考答案新建练习…</translation>
    </message>
    <message>
        <source>Edit this exercise…</source>
        <translation>编辑这个练习…</translation>
    </message>
    <message>
        <source>Edit this lesson</source>
        <translation>编辑这节课</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::CoursePanel</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>%1, changed: the numbers update, but the text does not</source>
        <translation>%1，已改动：数字会跟着变，文字未必还适用</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>下一课</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>揭晓</translation>
    </message>
    <message>
        <source>Exercise</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>Start over</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Next exercise</source>
        <translation>下一个练习</translation>
    </message>
    <message>
        <source>The question was:</source>
        <translation>刚才的问题：</translation>
    </message>
    <message>
        <source>Think first:</source>
        <translation>想一想：</translation>
    </message>
    <message>
        <source>Remember:</source>
        <translation>要点：</translation>
    </message>
    <message>
        <source>Hint %1:</source>
        <translation>提示 %1：</translation>
    </message>
    <message>
        <source>The answer of %1</source>
        <translation>%1 的答案</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::Debugger</name>
    <message>
        <source>It has ended. Home goes back to the start.</source>
        <translation>它已经结束。按 Home 回到开头。</translation>
    </message>
    <message>
        <source>This is its first line.</source>
        <translation>这是它执行的第一行。</translation>
    </message>
    <message>
        <source>Click a line&apos;s number to set a breakpoint, or right-click it to add a condition.</source>
        <translation>单击行号设置断点，右击可以添加条件。</translation>
    </message>
    <message>
        <source>It reaches no breakpoint in this block.</source>
        <translation>它在这个线程块中不会到达任何断点。</translation>
    </message>
    <message>
        <source>It never runs line %1.</source>
        <translation>它不会执行第 %1 行。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::DebuggerPanel</name>
    <message>
        <source>Follow</source>
        <translation>跟踪</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Its warp</source>
        <translation>其线程束</translation>
    </message>
    <message>
        <source>Thread to follow</source>
        <translation>要跟踪的线程</translation>
    </message>
    <message>
        <source>The thread to follow, by its number in the block (Up and Down)</source>
        <translation>要跟踪的线程在线程块中的编号（上、下方向键）</translation>
    </message>
    <message>
        <source>Line back</source>
        <translation>上一行</translation>
    </message>
    <message>
        <source>Go to its previous line (Shift+F7)</source>
        <translation>回到它的上一行（Shift+F7）</translation>
    </message>
    <message>
        <source>Next line</source>
        <translation>下一行</translation>
    </message>
    <message>
        <source>Go to its next line (F7)</source>
        <translation>转到它的下一行（F7）</translation>
    </message>
    <message>
        <source>To breakpoint</source>
        <translation>到断点</translation>
    </message>
    <message>
        <source>Run to the next breakpoint (F8), or back to the previous one (Shift+F8)</source>
        <translation>运行到下一个断点（F8），或退回上一个断点（Shift+F8）</translation>
    </message>
    <message>
        <source>To cursor</source>
        <translation>到光标</translation>
    </message>
    <message>
        <source>Run to the line with the text cursor (F4)</source>
        <translation>运行到光标所在的行（F4）</translation>
    </message>
    <message>
        <source>after line %1</source>
        <translation>第 %1 行之后</translation>
    </message>
    <message>
        <source>The buttons below stop only at lines that this thread runs</source>
        <translation>下面的按钮只在这个线程执行的行停下</translation>
    </message>
    <message>
        <source>The buttons below stop at lines that any thread of its warp runs</source>
        <translation>下面的按钮会在其线程束中任一线程执行的行停下</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::EngineBadge</name>
    <message>
        <source>CPU engine · the GPU cannot be used</source>
        <translation>CPU 引擎 · GPU 不可用</translation>
    </message>
    <message>
        <source>CPU engine · drawn from host memory</source>
        <translation>CPU 引擎 · 从主机内存绘制</translation>
    </message>
    <message>
        <source>CPU engine for this launch · %1</source>
        <translation>这次启动使用 CPU 引擎 · %1</translation>
    </message>
    <message>
        <source>This launch did not run on the GPU, because it could hang there or does not fit in the GPU&apos;s memory.</source>
        <translation>这次启动没有在 GPU 上运行，因为它可能在 GPU 上卡死，或显存装不下。</translation>
    </message>
    <message>
        <source>GPU engine · %1 · copied through the host</source>
        <translation>GPU 引擎 · %1 · 经主机中转</translation>
    </message>
    <message>
        <source>GPU engine · %1 · CUDA-OpenGL interop</source>
        <translation>GPU 引擎 · %1 · CUDA-OpenGL 互操作</translation>
    </message>
    <message>
        <source>GPU engine · %1</source>
        <translation>GPU 引擎 · %1</translation>
    </message>
    <message>
        <source>The kernel runs on the GPU, and its owner maps and results go straight to OpenGL, with no copy to the host.</source>
        <translation>核函数在 GPU 上运行，归属图和结果直接交给 OpenGL，不必拷回主机。</translation>
    </message>
    <message>
        <source>The kernel&apos;s compiled code is emulated on the CPU. The pictures are the same as on a GPU, but only a GPU can measure times.</source>
        <translation>核函数编译后的代码在 CPU 上模拟执行。画面与 GPU 上相同，但只有 GPU 才能测量时间。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ExerciseEditor</name>
    <message>
        <source>Edit the exercise</source>
        <translation>编辑练习</translation>
    </message>
    <message>
        <source>Check and save</source>
        <translation>检查并保存</translation>
    </message>
    <message>
        <source>Save a handout…</source>
        <translation>保存学生版…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>A copy for students, in which the solution is compiled</source>
        <translation>给学生的副本，其中的参考答案已编译</translation>
    </message>
    <message>
        <source>The block, the grid and the data are those that the window had when the exercise was made.</source>
        <translation>线程块、网格和数据沿用新建练习时窗口中的设置。</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Hints, one per line</source>
        <translation>提示，每行一条</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source> × the solution&apos;s</source>
        <translation> × 参考答案</translation>
    </message>
    <message>
        <source>Memory traffic</source>
        <translation>访存量</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Test cases, from small to large</source>
        <translation>测试用例（从小到大）</translation>
    </message>
    <message>
        <source>Starting code: remove or break what students should write</source>
        <translation>起始代码：删掉或改错要让学生写的部分</translation>
    </message>
    <message>
        <source>Solution</source>
        <translation>参考答案</translation>
    </message>
    <message>
        <source>Save a handout</source>
        <translation>保存学生版</translation>
    </message>
    <message>
        <source>Save the exercise</source>
        <translation>保存练习</translation>
    </message>
    <message>
        <source>An exercise (*.gridlens)</source>
        <translation>练习 (*.gridlens)</translation>
    </message>
    <message>
        <source>Checking the solution and the starting code…</source>
        <translation>正在检查参考答案和起始代码…</translation>
    </message>
    <message>
        <source>Not saved. %1</source>
        <translation>没有保存。%1</translation>
    </message>
    <message>
        <source>Saved the handout %1. Keep the full exercise for yourself.</source>
        <translation>已保存学生版 %1。完整的练习文件请自己留好。</translation>
    </message>
    <message>
        <source>Saved %1. The solution passes every case, and the starting code does not.</source>
        <translation>已保存 %1。参考答案通过了全部用例，起始代码没有通过。</translation>
    </message>
    <message>
        <source>Unsaved exercise</source>
        <translation>练习尚未保存</translation>
    </message>
    <message>
        <source>Close without saving the exercise?</source>
        <translation>不保存练习就关闭吗？</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::FileCommands</name>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Cannot open the file</source>
        <translation>无法打开文件</translation>
    </message>
    <message>
        <source>Stored times</source>
        <translation>已存的耗时</translation>
    </message>
    <message>
        <source>These times will be shown when gridlens runs without a GPU. With a GPU, it measures its own times.</source>
        <translation>没有 GPU 时，gridlens 会显示这些耗时；有 GPU 时则自己测量。</translation>
    </message>
    <message>
        <source>Cannot save</source>
        <translation>无法保存</translation>
    </message>
    <message>
        <source>Cannot open the picture</source>
        <translation>无法打开图像</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Unsaved edits</source>
        <translation>未保存的修改</translation>
    </message>
    <message>
        <source>Save your edits first?</source>
        <translation>要先保存你的修改吗？</translation>
    </message>
    <message>
        <source>Cannot open the course</source>
        <translation>无法打开课程</translation>
    </message>
    <message>
        <source>The whole scenario (*.gridlens)</source>
        <translation>整个场景 (*.gridlens)</translation>
    </message>
    <message>
        <source>Only the source (*.cu)</source>
        <translation>仅源代码 (*.cu)</translation>
    </message>
    <message>
        <source>Kernels, programs, scenarios, pictures and times (*.cu *.cuh *.cpp *.c *.ptx *.gridlens *.gridtimes *.png *.jpg *.jpeg);;All files (*)</source>
        <translation>核函数、程序、场景、图片和计时数据 (*.cu *.cuh *.cpp *.c *.ptx *.gridlens *.gridtimes *.png *.jpg *.jpeg);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Cannot open the program</source>
        <translation>无法打开程序</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::FileTabs</name>
    <message>
        <source>The program&apos;s files</source>
        <translation>程序的文件</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::FindingsPanel</name>
    <message>
        <source>Show</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>That did not work</source>
        <translation>没有成功</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::FormulaFrame</name>
    <message>
        <source>Guard</source>
        <translation>边界检查</translation>
    </message>
    <message>
        <source>Start of the wrapping kernel</source>
        <translation>包装核函数的开头</translation>
    </message>
    <message>
        <source>End of the wrapping kernel</source>
        <translation>包装核函数的结尾</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>写法</translation>
    </message>
    <message>
        <source>Form %1: %2</source>
        <translation>写法 %1：%2</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::GradePanel</name>
    <message>
        <source>Grade a class</source>
        <translation>批改全班作业</translation>
    </message>
    <message>
        <source>Group answers that fail alike</source>
        <translation>把错法相同的答案归为一组</translation>
    </message>
    <message>
        <source>Choose the exercise, and then what the class has handed in. Only the kernels run, never the students&apos; host code.</source>
        <translation>先选择练习，再选择全班交来的文件。只运行核函数，绝不运行学生的主机代码。</translation>
    </message>
    <message>
        <source>Exercise to grade</source>
        <translation>要批改的练习</translation>
    </message>
    <message>
        <source>A folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Zip files…</source>
        <translation>压缩包…</translation>
    </message>
    <message>
        <source>The folder with the answers</source>
        <translation>存放答案的文件夹</translation>
    </message>
    <message>
        <source>The files with the answers</source>
        <translation>存放答案的文件</translation>
    </message>
    <message>
        <source>Zip files and answers (*.zip *.cu);;All files (*)</source>
        <translation>压缩包和答案 (*.zip *.cu);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Students and verdicts</source>
        <translation>学生与评判结果</translation>
    </message>
    <message>
        <source>Student</source>
        <translation>学生</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>保存为 CSV…</translation>
    </message>
    <message>
        <source>Write feedback…</source>
        <translation>生成反馈…</translation>
    </message>
    <message>
        <source>A web page for each student, with the verdict, the code and the picture</source>
        <translation>为每个学生生成一个网页，包含评判结果、代码和图</translation>
    </message>
    <message>
        <source>Another file…</source>
        <translation>其他文件…</translation>
    </message>
    <message>
        <source>The exercise</source>
        <translation>练习文件</translation>
    </message>
    <message>
        <source>An exercise (*.gridlens)</source>
        <translation>练习 (*.gridlens)</translation>
    </message>
    <message>
        <source>Cannot open the file</source>
        <translation>无法打开文件</translation>
    </message>
    <message>
        <source>Grading…</source>
        <translation>正在批改…</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Not judged: read these, since one may be a student&apos;s only file</source>
        <translation>未评判：请查看，其中可能有某个学生唯一的文件</translation>
    </message>
    <message>
        <source>Save the grades</source>
        <translation>保存成绩</translation>
    </message>
    <message>
        <source>Cannot save</source>
        <translation>无法保存</translation>
    </message>
    <message>
        <source>The folder for the pages of feedback</source>
        <translation>存放反馈页面的文件夹</translation>
    </message>
    <message>
        <source>Writing the feedback</source>
        <translation>正在生成反馈</translation>
    </message>
    <message>
        <source>Pages of feedback written: %1.</source>
        <translation>已生成 %1 页反馈。</translation>
    </message>
    <message>
        <source>Encoding of the answers</source>
        <translation>作业的文本编码</translation>
    </message>
    <message>
        <source>If the comments in an answer look wrong, choose its encoding and grade again</source>
        <translation>如果作业里的注释显示为乱码，请选择它的编码后重新批改</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::HeatMap</name>
    <message>
        <source>y \ x</source>
        <translation>y \ x</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::HierarchyView</name>
    <message>
        <source>grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>warp</source>
        <translation>线程束</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::HistoryPanel</name>
    <message>
        <source>Previous access</source>
        <translation>上一次访问</translation>
    </message>
    <message>
        <source>Next access</source>
        <translation>下一次访问</translation>
    </message>
    <message>
        <source>Read, line %1</source>
        <translation>读取，第 %1 行</translation>
    </message>
    <message>
        <source>Write, line %1</source>
        <translation>写入，第 %1 行</translation>
    </message>
    <message>
        <source>Atomic, line %1</source>
        <translation>原子操作，第 %1 行</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>past the first %1</source>
        <translation>在前 %1 次之后</translation>
    </message>
    <message>
        <source>There are no values to show, because the thread did not reach this access when its block was replayed alone.</source>
        <translation>没有值可显示，因为单独回放这个线程块时，线程没有执行到这次访问。</translation>
    </message>
    <message>
        <source>The guard at line %1 stopped it:</source>
        <translation>第 %1 行的边界检查拦下了它：</translation>
    </message>
    <message>
        <source>%1 is true</source>
        <translation>%1 为真</translation>
    </message>
    <message>
        <source>%1 is false</source>
        <translation>%1 为假</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::InspectorPanel</name>
    <message>
        <source>Light up</source>
        <translation>高亮</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Warp</source>
        <translation>线程束</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>All who touched it</source>
        <translation>访问过它的所有线程</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Light up all that it touched</source>
        <translation>高亮它访问过的所有元素</translation>
    </message>
    <message>
        <source>Who handles it?</source>
        <translation>由谁处理？</translation>
    </message>
    <message>
        <source>Read at line %1: %2</source>
        <translation>第 %1 行读取：%2</translation>
    </message>
    <message>
        <source>Write at line %1: %2</source>
        <translation>第 %1 行写入：%2</translation>
    </message>
    <message>
        <source>and more, which “gridlens check --element” lists</source>
        <translation>还有更多，可用“gridlens check --element”列出</translation>
    </message>
    <message>
        <source>One of its accesses, by:</source>
        <translation>其中一次访问来自：</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>No such thread</source>
        <translation>没有这个线程</translation>
    </message>
    <message>
        <source>of %1 in the launch</source>
        <translation>这次启动共 %1</translation>
    </message>
    <message>
        <source>The selected thread does not exist with this shape.</source>
        <translation>这种形状里没有所选的线程。</translation>
    </message>
    <message>
        <source>Before the start of the buffer</source>
        <translation>在缓冲区起点之前</translation>
    </message>
    <message>
        <source>Past the end of its %1</source>
        <translation>超出了它的 %1</translation>
    </message>
    <message>
        <source>Pixel %1</source>
        <translation>像素 %1</translation>
    </message>
    <message>
        <source>Position %1</source>
        <translation>位置 %1</translation>
    </message>
    <message>
        <source>Reference %1</source>
        <translation>参考值 %1</translation>
    </message>
    <message>
        <source>Before %1</source>
        <translation>之前 %1</translation>
    </message>
    <message>
        <source>After %1</source>
        <translation>之后 %1</translation>
    </message>
    <message>
        <source>Value %1</source>
        <translation>值 %1</translation>
    </message>
    <message>
        <source>No thread read it.</source>
        <translation>没有线程读取它。</translation>
    </message>
    <message>
        <source>No thread wrote it.</source>
        <translation>没有线程写入它。</translation>
    </message>
    <message>
        <source>Out-of-bounds read (skipped), by:</source>
        <translation>越界读取（已跳过），来自：</translation>
    </message>
    <message>
        <source>Out-of-bounds write (skipped), by:</source>
        <translation>越界写入（已跳过），来自：</translation>
    </message>
    <message>
        <source>Read %1 times, by several threads. The lowest:</source>
        <translation>被多个线程读取 %1 次。编号最小的是：</translation>
    </message>
    <message>
        <source>Written %1 times, by several threads. The lowest:</source>
        <translation>被多个线程写入 %1 次。编号最小的是：</translation>
    </message>
    <message>
        <source>Read %1 times, by:</source>
        <translation>被读取 %1 次，来自：</translation>
    </message>
    <message>
        <source>Written %1 times, by:</source>
        <translation>被写入 %1 次，来自：</translation>
    </message>
    <message>
        <source>Read by:</source>
        <translation>读取者：</translation>
    </message>
    <message>
        <source>Written by:</source>
        <translation>写入者：</translation>
    </message>
    <message>
        <source>This thread had done nothing yet when the launch was stopped.</source>
        <translation>启动被终止时，这个线程还什么都没做。</translation>
    </message>
    <message>
        <source>Idle: it touched no memory.</source>
        <translation>空闲：它没有访问内存。</translation>
    </message>
    <message>
        <source>Printed: %1</source>
        <translation>输出：%1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2 的 %1</translation>
    </message>
    <message>
        <source>Read %1</source>
        <translation>读取 %1</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>写入 %1</translation>
    </message>
    <message>
        <source>Point at the picture, and click.</source>
        <translation>把指针移到图上，然后单击。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::LaunchPanel</name>
    <message>
        <source>Launch source</source>
        <translation>启动代码</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Launch or arguments</source>
        <translation>启动或参数</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>No thread runs.</source>
        <translation>没有线程运行。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1，分为 %2</translation>
    </message>
    <message>
        <source>%1, %2 idle</source>
        <translation>%1，%2空闲</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::Legend</name>
    <message>
        <source>Shared memory has banks, not sectors</source>
        <translation>共享内存分的是存储体，不是扇区</translation>
    </message>
    <message>
        <source>This launch&apos;s traffic was not counted</source>
        <translation>没有统计这次启动的访存量</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>正在统计…</translation>
    </message>
    <message>
        <source>0 to 100% wasted; %1 in all</source>
        <translation>浪费 0 到 100%；总计 %1</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Thread 0 to %1 of its block</source>
        <translation>块内的线程 0 到 %1</translation>
    </message>
    <message>
        <source>Warp 0, 1, 2… of its block</source>
        <translation>块内的线程束 0、1、2…</translation>
    </message>
    <message>
        <source>One access per element</source>
        <translation>每个元素访问一次</translation>
    </message>
    <message>
        <source>1 to %1 accesses</source>
        <translation>访问 1 到 %1 次</translation>
    </message>
    <message>
        <source>Replaying the launch for %1…</source>
        <translation>正在为 %1 回放这次启动…</translation>
    </message>
    <message>
        <source>%1 from %2 to %3; grey where it is never set</source>
        <translation>%1 从 %2 到 %3；灰色表示从未赋值</translation>
    </message>
    <message>
        <source>The pixels, which the kernel leaves as they are</source>
        <translation>像素，核函数没有改动它们</translation>
    </message>
    <message>
        <source>The pixels before the launch</source>
        <translation>启动之前的像素</translation>
    </message>
    <message>
        <source>The pixels after the launch</source>
        <translation>启动之后的像素</translation>
    </message>
    <message>
        <source>Every value is %1</source>
        <translation>所有值都是 %1</translation>
    </message>
    <message>
        <source>Values from %1 to %2</source>
        <translation>值从 %1 到 %2</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Running, by SM</source>
        <translation>运行中，按 SM 着色</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>%1, by lowest reader</source>
        <translation>%1，按编号最小的读取者</translation>
    </message>
    <message>
        <source>Not read: %1</source>
        <translation>未读取：%1</translation>
    </message>
    <message>
        <source>Not written: %1</source>
        <translation>未写入：%1</translation>
    </message>
    <message>
        <source>Written twice or more: %1</source>
        <translation>写入两次以上：%1</translation>
    </message>
    <message>
        <source>Threads out of bounds: %1</source>
        <translation>越界的线程：%1</translation>
    </message>
    <message>
        <source>Lit: differs from the reference</source>
        <translation>高亮：与参考不同</translation>
    </message>
    <message>
        <source>Idle threads: %1</source>
        <translation>空闲线程：%1</translation>
    </message>
    <message>
        <source>The lines outline the blocks. Scroll to zoom in on them.</source>
        <translation>细线勾出各个线程块。滚动滚轮可以放大。</translation>
    </message>
    <message>
        <source>Read by several blocks</source>
        <translation>被多个线程块读取</translation>
    </message>
    <message>
        <source>The lines outline the blocks.</source>
        <translation>细线是线程块的边界。</translation>
    </message>
    <message>
        <source>Updated in turn by several threads: %1</source>
        <translation>由多个线程依次更新：%1</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::LessonEditor</name>
    <message>
        <source>Restore the lesson</source>
        <translation>恢复这节课</translation>
    </message>
    <message>
        <source>Discard the lesson</source>
        <translation>丢弃这节课</translation>
    </message>
    <message>
        <source>Cannot open the file</source>
        <translation>无法打开文件</translation>
    </message>
    <message>
        <source>gridlens ended while a lesson was being edited, before it was saved.</source>
        <translation>gridlens 上次退出时，有一节正在编辑的课尚未保存。</translation>
    </message>
    <message>
        <source>Lesson title</source>
        <translation>课的标题</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Steps of the lesson</source>
        <translation>这节课的步骤</translation>
    </message>
    <message>
        <source>Add this view</source>
        <translation>添加当前视图</translation>
    </message>
    <message>
        <source>Retake</source>
        <translation>重新截取</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Add a step that shows what the window below shows now</source>
        <translation>添加一步，内容是下方窗口现在显示的画面</translation>
    </message>
    <message>
        <source>Give the chosen step what the window below shows now, and keep its words</source>
        <translation>把下方窗口现在的画面用于所选步骤，文字保持不变</translation>
    </message>
    <message>
        <source>Move the step earlier</source>
        <translation>把这一步前移</translation>
    </message>
    <message>
        <source>Move the step later</source>
        <translation>把这一步后移</translation>
    </message>
    <message>
        <source>Text of the step</source>
        <translation>这一步的文字</translation>
    </message>
    <message>
        <source>Question or summary</source>
        <translation>问题或要点</translation>
    </message>
    <message>
        <source>Text. Write `code` and **new terms**.</source>
        <translation>正文。可以写 `代码` 和 **新术语**。</translation>
    </message>
    <message>
        <source>Insert a number</source>
        <translation>插入数值</translation>
    </message>
    <message>
        <source>What to remember from the lesson</source>
        <translation>这节课的要点</translation>
    </message>
    <message>
        <source>Question, which the next step answers</source>
        <translation>问题（由下一步回答）</translation>
    </message>
    <message>
        <source>Not saved, and no backup</source>
        <translation>未保存，也没有备份</translation>
    </message>
    <message>
        <source>Not saved</source>
        <translation>未保存</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Save the lesson</source>
        <translation>保存这节课</translation>
    </message>
    <message>
        <source>A lesson (*.gridlens)</source>
        <translation>课 (*.gridlens)</translation>
    </message>
    <message>
        <source>Cannot save</source>
        <translation>无法保存</translation>
    </message>
    <message>
        <source>Unsaved lesson</source>
        <translation>这节课尚未保存</translation>
    </message>
    <message>
        <source>Save the lesson first?</source>
        <translation>先保存这节课吗？</translation>
    </message>
    <message>
        <source>Hide the findings</source>
        <translation>隐藏检查结果</translation>
    </message>
    <message>
        <source>Hide the findings and the output in this step, so that they do not give the answer away</source>
        <translation>在这一步隐藏检查结果和输出，以免提前透露答案</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::LocalsView</name>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Click a variable to see it in all lanes of the warp</source>
        <translation>单击变量，查看它在线程束所有通道中的值</translation>
    </message>
    <message>
        <source>In warp %1:</source>
        <translation>在线程束 %1 中：</translation>
    </message>
    <message>
        <source>Go to where it was written (line %1)</source>
        <translation>转到写入它的地方（第 %1 行）</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::MainMenu</name>
    <message>
        <source>In &amp;class</source>
        <translation>课堂</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Wh&amp;y this shape</source>
        <translation>为什么选这种形状</translation>
    </message>
    <message>
        <source>&amp;Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>&amp;Mouse and keys</source>
        <translation>鼠标与按键</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>&amp;Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>&amp;Open a kernel, scenario or picture…</source>
        <translation>打开核函数、场景或图像…</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Read the file in another e&amp;ncoding</source>
        <translation>用另一种编码读取文件(&amp;N)</translation>
    </message>
    <message>
        <source>Use the &amp;built-in picture</source>
        <translation>使用内置图像</translation>
    </message>
    <message>
        <source>Use the built-in &amp;measurements</source>
        <translation>使用内置的测量数据</translation>
    </message>
    <message>
        <source>&amp;Paste over the whole source</source>
        <translation>粘贴并替换全部源码</translation>
    </message>
    <message>
        <source>&amp;Undo an edit</source>
        <translation>撤销编辑</translation>
    </message>
    <message>
        <source>&amp;Find in the source</source>
        <translation>在源码中查找</translation>
    </message>
    <message>
        <source>&amp;Run the program</source>
        <translation>运行程序</translation>
    </message>
    <message>
        <source>S&amp;top the program or the run</source>
        <translation>停止程序或运行</translation>
    </message>
    <message>
        <source>Try a&amp;wkward sizes</source>
        <translation>试试刁钻尺寸</translation>
    </message>
    <message>
        <source>&amp;Data or threads</source>
        <translation>数据或线程</translation>
    </message>
    <message>
        <source>Colour by &amp;block</source>
        <translation>按线程块着色</translation>
    </message>
    <message>
        <source>Colour by &amp;thread</source>
        <translation>按线程着色</translation>
    </message>
    <message>
        <source>Colour by &amp;warp</source>
        <translation>按线程束着色</translation>
    </message>
    <message>
        <source>Colour by access &amp;count</source>
        <translation>按访问次数着色</translation>
    </message>
    <message>
        <source>Show the &amp;result</source>
        <translation>显示结果</translation>
    </message>
    <message>
        <source>Colour by w&amp;asted bytes</source>
        <translation>按浪费的字节着色</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom &amp;out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>&amp;Fit to the window</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Clear the &amp;selection</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>&amp;Warp and memory</source>
        <translation>线程束与内存</translation>
    </message>
    <message>
        <source>&amp;Memory spaces</source>
        <translation>内存空间</translation>
    </message>
    <message>
        <source>&amp;Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>&amp;Blocks on SMs</source>
        <translation>SM 上的线程块</translation>
    </message>
    <message>
        <source>&amp;Compare shapes</source>
        <translation>比较形状</translation>
    </message>
    <message>
        <source>&amp;Host and device timeline</source>
        <translation>主机与设备的时间线</translation>
    </message>
    <message>
        <source>&amp;Experiments</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>&amp;Large type on or off</source>
        <translation>切换大字体</translation>
    </message>
    <message>
        <source>S&amp;maller type</source>
        <translation>缩小字体</translation>
    </message>
    <message>
        <source>Lar&amp;ger type</source>
        <translation>放大字体</translation>
    </message>
    <message>
        <source>Dar&amp;k</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>F&amp;ull screen</source>
        <translation>全屏</translation>
    </message>
    <message>
        <source>&amp;Present, or stop presenting</source>
        <translation>开始或结束演示</translation>
    </message>
    <message>
        <source>&amp;Another panel, when presenting</source>
        <translation>演示时切换面板</translation>
    </message>
    <message>
        <source>&amp;Spotlight on the selection</source>
        <translation>聚光灯照向所选内容</translation>
    </message>
    <message>
        <source>&amp;Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Step &amp;back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>&amp;Reset the step or the view</source>
        <translation>重置这一步或视图</translation>
    </message>
    <message>
        <source>Chec&amp;k the exercise</source>
        <translation>检查练习</translation>
    </message>
    <message>
        <source>Steps and &amp;debugger</source>
        <translation>步骤与调试器(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Owners: who handles an element</source>
        <translation>归属：由谁处理元素(&amp;O)</translation>
    </message>
    <message>
        <source>St&amp;eps: what happens when</source>
        <translation>步骤：何时发生什么(&amp;E)</translation>
    </message>
    <message>
        <source>Cost: wh&amp;y it is slow</source>
        <translation>开销：为什么慢(&amp;Y)</translation>
    </message>
    <message>
        <source>Show the &amp;picture and its blocks</source>
        <translation>显示图片及其线程块(&amp;P)</translation>
    </message>
    <message>
        <source>Make it &amp;small</source>
        <translation>缩小规模(&amp;S)</translation>
    </message>
    <message>
        <source>Make it small, with a smaller &amp;tile</source>
        <translation>缩小规模，同时缩小分块(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Next line</source>
        <translation>下一行(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Line back</source>
        <translation>上一行(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Run to the next breakpoint</source>
        <translation>运行到下一个断点(&amp;R)</translation>
    </message>
    <message>
        <source>Run back to the &amp;previous breakpoint</source>
        <translation>退回上一个断点(&amp;P)</translation>
    </message>
    <message>
        <source>Run to the &amp;cursor</source>
        <translation>运行到光标处(&amp;C)</translation>
    </message>
    <message>
        <source>Set or clear a &amp;breakpoint</source>
        <translation>设置或清除断点(&amp;B)</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>E&amp;xport the view…</source>
        <translation>导出视图(&amp;X)…</translation>
    </message>
    <message>
        <source>Cop&amp;y the view</source>
        <translation>复制视图(&amp;Y)</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::MainWindow</name>
    <message>
        <source>%1 – gridlens</source>
        <translation>%1 – gridlens</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::OutputPanel</name>
    <message>
        <source>Printed</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>The program printed</source>
        <translation>程序的输出</translation>
    </message>
    <message>
        <source>Nothing.</source>
        <translation>没有输出。</translation>
    </message>
    <message>
        <source>… and more. Run “%1” to see all of it.</source>
        <translation>…还有更多。运行“%1”可以看到全部内容。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::Overlay</name>
    <message>
        <source>Running the kernel…</source>
        <translation>正在运行核函数…</translation>
    </message>
    <message>
        <source>Stale: this is the last kernel that compiled</source>
        <translation>已过时：这是上一个编译通过的核函数</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::PageTabs</name>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Warp and memory</source>
        <translation>线程束与内存</translation>
    </message>
    <message>
        <source>Memory spaces</source>
        <translation>内存空间</translation>
    </message>
    <message>
        <source>SMs</source>
        <translation>SM</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>Blocks on SMs</source>
        <translation>SM 上的线程块</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页面</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ProgramPanel</name>
    <message>
        <source>Run the whole program (Ctrl+R)</source>
        <translation>运行整个程序（Ctrl+R）</translation>
    </message>
    <message>
        <source>What the program reads from standard input</source>
        <translation>程序从标准输入读取的内容</translation>
    </message>
    <message>
        <source>The program&apos;s arguments</source>
        <translation>程序的参数</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>The program&apos;s steps</source>
        <translation>程序的步骤</translation>
    </message>
    <message>
        <source>Standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>What the program reads, as if it were typed:</source>
        <translation>程序读取的内容，就像是键盘输入的：</translation>
    </message>
    <message>
        <source>Building…</source>
        <translation>正在构建…</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>The program could not be built.</source>
        <translation>程序无法构建。</translation>
    </message>
    <message>
        <source>This file has a main(). Run it to see its real launches, sizes and data instead of guesses. It needs no GPU, and its host code runs on this computer like any other program.</source>
        <translation>这个文件有 main()。运行它，就能看到真实的启动、尺寸和数据，而不是猜测值。不需要 GPU；它的主机代码会像其他程序一样在这台电脑上运行。</translation>
    </message>
    <message>
        <source>The code has changed since this run.</source>
        <translation>这次运行之后，代码已有改动。</translation>
    </message>
    <message>
        <source>▶ Run program</source>
        <translation>▶ 运行程序</translation>
    </message>
    <message>
        <source>■ Stop</source>
        <translation>■ 停止</translation>
    </message>
    <message>
        <source>Input…</source>
        <translation>输入…</translation>
    </message>
    <message>
        <source>Input ✓</source>
        <translation>输入 ✓</translation>
    </message>
    <message>
        <source>Run the program to see its launches, with their real sizes and data. It needs no GPU, and its host code runs on this computer like any other program.</source>
        <translation>运行程序，就能看到它的每次启动以及真实的尺寸和数据。这不需要 GPU；它的主机代码会像其他程序一样在这台电脑上运行。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ScheduleChart</name>
    <message>
        <source>SM %1</source>
        <translation>SM %1</translation>
    </message>
    <message>
        <source>turn %1, where one SM would end</source>
        <translation>第 %1 轮，单个 SM 到这里才结束</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ShapePanel</name>
    <message>
        <source>Fit the data</source>
        <translation>适配数据</translation>
    </message>
    <message>
        <source>Use just enough blocks to cover the data</source>
        <translation>使用刚好覆盖数据的线程块数</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>%1: more than CUDA allows</source>
        <translation>%1：超过了 CUDA 的限制</translation>
    </message>
    <message>
        <source>%1, guessed</source>
        <translation>%1，猜测</translation>
    </message>
    <message>
        <source>More shapes</source>
        <translation>更多形状</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::Shell</name>
    <message>
        <source>The graphics driver reset OpenGL, so the window was reopened. None of your work was lost.</source>
        <translation>显卡驱动重置了 OpenGL，窗口已重新打开。你的工作没有丢失。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::SourcePanel</name>
    <message>
        <source>Kernel source</source>
        <translation>核函数源码</translation>
    </message>
    <message>
        <source>Paste a kernel or an index formula.</source>
        <translation>粘贴一个核函数或索引公式。</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Find (Enter for the next, Esc to close)</source>
        <translation>查找（回车找下一个，Esc 关闭）</translation>
    </message>
    <message>
        <source>Breakpoint on line %1</source>
        <translation>第 %1 行的断点</translation>
    </message>
    <message>
        <source>Stop only if this holds, such as threadIdx.x == 5:</source>
        <translation>仅当此条件成立时停下，例如 threadIdx.x == 5：</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::StageBar</name>
    <message>
        <source>Rows</source>
        <translation>逐行展开</translation>
    </message>
    <message>
        <source>Show an array that is rewritten as one row for each step</source>
        <translation>把反复改写的数组按每步一行显示</translation>
    </message>
    <message>
        <source>Make it small</source>
        <translation>缩小规模</translation>
    </message>
    <message>
        <source>Run the same kernel on a few small whole numbers, so that every value can be read</source>
        <translation>用少量小整数运行同一个核函数，让每个值都看得清</translation>
    </message>
    <message>
        <source>Shrink the tile</source>
        <translation>缩小分块</translation>
    </message>
    <message>
        <source>Back to full size</source>
        <translation>恢复原始规模</translation>
    </message>
    <message>
        <source>Show both orders</source>
        <translation>显示两种顺序</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Order %1</source>
        <translation>顺序 %1</translation>
    </message>
    <message>
        <source>Make it small, with %1</source>
        <translation>缩小规模，并令 %1</translation>
    </message>
    <message>
        <source>Also edits the code, to %1. Undo takes that back.</source>
        <translation>同时把代码改为 %1。可以撤销。</translation>
    </message>
    <message>
        <source>Only less data</source>
        <translation>只减少数据</translation>
    </message>
    <message>
        <source>Trying small launches…</source>
        <translation>正在尝试较小的配置…</translation>
    </message>
    <message>
        <source>Scroll to zoom.</source>
        <translation>滚动滚轮可以缩放。</translation>
    </message>
    <message>
        <source>This launch has a race, so these steps are only one of the ways that it can go.</source>
        <translation>这次启动存在数据竞争，所以这些步骤只是可能的情形之一。</translation>
    </message>
    <message>
        <source>Nothing orders these two threads. Choose an order to step through it:</source>
        <translation>这两个线程之间没有确定的先后。选择一种顺序，逐步查看：</translation>
    </message>
    <message>
        <source>of %1</source>
        <translation>共 %1</translation>
    </message>
    <message>
        <source>Click a value to follow it. Double-click to edit.</source>
        <translation>单击一个值可跟踪它，双击可修改。</translation>
    </message>
    <message>
        <source>%1 is all zeros, because no host code has filled it. Double-click it to type its values.</source>
        <translation>%1 全是 0，因为没有主机代码给它赋值。双击它即可输入数值。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::StageView</name>
    <message>
        <source>Stage</source>
        <translation>舞台</translation>
    </message>
    <message>
        <source>Value of the cell</source>
        <translation>单元格的值</translation>
    </message>
    <message>
        <source>The steps come as soon as the code compiles.</source>
        <translation>代码一旦编译通过，就会显示步骤。</translation>
    </message>
    <message>
        <source>Running the block…</source>
        <translation>正在运行线程块…</translation>
    </message>
    <message>
        <source>This block touches no memory. Its variables are in the debugger.</source>
        <translation>这个线程块不访问内存。它的变量在调试器中。</translation>
    </message>
    <message>
        <source>Written by thread %1 on line %2</source>
        <translation>由线程 %1 在第 %2 行写入</translation>
    </message>
    <message>
        <source>Double-click to type another value</source>
        <translation>双击可输入其他值</translation>
    </message>
    <message>
        <source>Go to where this value was written</source>
        <translation>转到写入这个值的地方</translation>
    </message>
    <message>
        <source>Type another value…</source>
        <translation>输入其他值…</translation>
    </message>
    <message>
        <source>Type one value, or several for the cells from here on, and press Enter.</source>
        <translation>输入一个值，或从此格起的多个值，然后按回车。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::StepStrip</name>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::StepsBench</name>
    <message>
        <source>Debugger</source>
        <translation>调试器</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Click the open tab to give the code the whole height</source>
        <translation>单击已打开的标签页，让代码占满整个高度</translation>
    </message>
    <message>
        <source>Findings (%1)</source>
        <translation>问题（%1）</translation>
    </message>
    <message>
        <source>No access is out of bounds, races or reads an unset value. Whether the result is the one that you meant, only the steps can show.</source>
        <translation>没有越界、数据竞争或读取未设置的值。至于结果是否符合你的本意，要看各个步骤才知道。</translation>
    </message>
    <message>
        <source>Sizes and data</source>
        <translation>大小与数据</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::SyllabusDialog</name>
    <message>
        <source>Syllabus</source>
        <translation>课程大纲</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>An exercise</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>A lesson</source>
        <translation>课</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::TimeBar</name>
    <message>
        <source>Step by</source>
        <translation>步进单位</translation>
    </message>
    <message>
        <source>Barrier</source>
        <translation>栅栏</translation>
    </message>
    <message>
        <source>Loop turn</source>
        <translation>循环轮次</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>第一步</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Step forwards</source>
        <translation>前进一步</translation>
    </message>
    <message>
        <source>Last step</source>
        <translation>最后一步</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::TimingChart</name>
    <message>
        <source>Upload</source>
        <translation>上传</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>nothing to copy</source>
        <translation>无需拷贝</translation>
    </message>
    <message>
        <source>Kernel by shape</source>
        <translation>各形状的核函数耗时</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::TimingPanel</name>
    <message>
        <source>Host memory</source>
        <translation>主机内存</translation>
    </message>
    <message>
        <source>Pageable</source>
        <translation>可分页</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>锁页</translation>
    </message>
    <message>
        <source>Ordinary host memory, from malloc</source>
        <translation>普通的主机内存，由 malloc 分配</translation>
    </message>
    <message>
        <source>Page-locked host memory, from cudaMallocHost</source>
        <translation>锁页的主机内存，由 cudaMallocHost 分配</translation>
    </message>
    <message>
        <source>Transfer and compute</source>
        <translation>传输与计算</translation>
    </message>
    <message>
        <source>This launch ran on the CPU engine. The times were measured earlier on a GPU, for this exact source and launch.</source>
        <translation>这次启动在 CPU 引擎上运行。耗时是事先在 GPU 上用同一份源码和启动配置测得的。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::TopBar</name>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Menu</source>
        <translation>菜单</translation>
    </message>
    <message>
        <source>Main view</source>
        <translation>主视图</translation>
    </message>
    <message>
        <source>Owners</source>
        <translation>归属</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>Who handles this element?</source>
        <translation>由谁处理这个元素？</translation>
    </message>
    <message>
        <source>What happens, and when?</source>
        <translation>发生了什么，何时发生？</translation>
    </message>
    <message>
        <source>Why is it slow?</source>
        <translation>为什么慢？</translation>
    </message>
    <message>
        <source>Course</source>
        <translation>课程</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::VerdictPanel</name>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Run again with sizes that don&apos;t fill the last block, aren&apos;t square or are smaller than a block</source>
        <translation>用填不满最后一个线程块、非正方形或小于一个线程块的尺寸重新运行</translation>
    </message>
    <message>
        <source>Trying…</source>
        <translation>正在尝试…</translation>
    </message>
    <message>
        <source>Try awkward sizes</source>
        <translation>试试刁钻尺寸</translation>
    </message>
    <message>
        <source>Results differ</source>
        <translation>与参考不一致</translation>
    </message>
    <message>
        <source>No findings</source>
        <translation>没有发现问题</translation>
    </message>
    <message>
        <source>1 error</source>
        <translation>1 个错误</translation>
    </message>
    <message>
        <source>%1 errors</source>
        <translation>%1 个错误</translation>
    </message>
    <message>
        <source>1 warning</source>
        <translation>1 个警告</translation>
    </message>
    <message>
        <source>%1 warnings</source>
        <translation>%1 个警告</translation>
    </message>
    <message>
        <source>Could be faster:</source>
        <translation>还可以更快：</translation>
    </message>
    <message>
        <source>With nothing</source>
        <translation>不比较</translation>
    </message>
    <message>
        <source>With the function %1</source>
        <translation>与函数 %1</translation>
    </message>
    <message>
        <source>With the kernel %1</source>
        <translation>与核函数 %1</translation>
    </message>
    <message>
        <source>With a serial function or a second kernel: add one to the code</source>
        <translation>与串行函数或另一个核函数：请先在代码里添加一个</translation>
    </message>
    <message>
        <source>With the file %1</source>
        <translation>与文件 %1</translation>
    </message>
    <message>
        <source>With a file…</source>
        <translation>与文件…</translation>
    </message>
    <message>
        <source>Tolerance…</source>
        <translation>容差…</translation>
    </message>
    <message>
        <source>Compare %1 with</source>
        <translation>把 %1 与之比较</translation>
    </message>
    <message>
        <source>Data (*.npy *.png *.jpg *.jpeg)</source>
        <translation>数据 (*.npy *.png *.jpg *.jpeg)</translation>
    </message>
    <message>
        <source>Cannot open the file</source>
        <translation>无法打开文件</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Allowed difference (relative for floats above 1, otherwise absolute):</source>
        <translation>允许的误差（大于 1 的浮点数按相对误差，其余按绝对误差）：</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::ViewBar</name>
    <message>
        <source>Buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Reads</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Writes</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Block of the shared array</source>
        <translation>共享数组所属的线程块</translation>
    </message>
    <message>
        <source>block </source>
        <translation>线程块 </translation>
    </message>
    <message>
        <source>Barriers passed</source>
        <translation>已通过的栅栏</translation>
    </message>
    <message>
        <source>after barrier </source>
        <translation>已过栅栏 </translation>
    </message>
    <message>
        <source>before barrier 1</source>
        <translation>栅栏 1 之前</translation>
    </message>
    <message>
        <source>First value</source>
        <translation>初值</translation>
    </message>
    <message>
        <source>Last value</source>
        <translation>终值</translation>
    </message>
    <message>
        <source>shared %1</source>
        <translation>共享 %1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1，每块 %2</translation>
    </message>
    <message>
        <source>%1 blocks</source>
        <translation>%1 个线程块</translation>
    </message>
    <message>
        <source>%1 threads</source>
        <translation>%1 个线程</translation>
    </message>
    <message>
        <source>Slice z = %1</source>
        <translation>切片 z = %1</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>着色</translation>
    </message>
    <message>
        <source>Colour by block</source>
        <translation>按线程块着色</translation>
    </message>
    <message>
        <source>Colour by thread</source>
        <translation>按线程着色</translation>
    </message>
    <message>
        <source>Colour by warp</source>
        <translation>按线程束着色</translation>
    </message>
    <message>
        <source>Colour by access count</source>
        <translation>按访问次数着色</translation>
    </message>
    <message>
        <source>Colour by result</source>
        <translation>按结果着色</translation>
    </message>
    <message>
        <source>Colour by wasted bytes</source>
        <translation>按浪费的字节着色</translation>
    </message>
    <message>
        <source>Picture and blocks</source>
        <translation>图片与线程块</translation>
    </message>
    <message>
        <source>Colour by the variable %1</source>
        <translation>按变量 %1 着色</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::WarpDiagram</name>
    <message>
        <source>Lane 0</source>
        <translation>通道 0</translation>
    </message>
    <message>
        <source>no threads</source>
        <translation>没有线程</translation>
    </message>
    <message>
        <source>Bank 0</source>
        <translation>存储体 0</translation>
    </message>
    <message>
        <source>Bytes used</source>
        <translation>用到的字节</translation>
    </message>
    <message>
        <source>A word served at once</source>
        <translation>立即得到的字</translation>
    </message>
    <message>
        <source>Bytes wasted</source>
        <translation>浪费的字节</translation>
    </message>
    <message>
        <source>A word that waits its turn</source>
        <translation>排队等待的字</translation>
    </message>
    <message>
        <source>A column is a sector</source>
        <translation>每一列是一个扇区</translation>
    </message>
</context>
</TS>
