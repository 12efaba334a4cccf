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
        <source>%1 ran on %2 of %3 SMs. A block lasted %4, and an SM held %5 at a time, on average. Deeper blue is a fuller SM.</source>
        <translation>%1在 %3 个 SM 中的 %2 个上运行。平均每个线程块持续 %4，每个 SM 同时容纳 %5 个。蓝色越深，SM 越满。</translation>
    </message>
    <message>
        <source>That is only about %1 warps: these blocks end faster than the card can start new ones, so fewer and larger blocks would be quicker.</source>
        <translation>这只有大约 %1 个线程束：这些线程块结束得比显卡启动新线程块还快，所以更少、更大的线程块会更快。</translation>
    </message>
    <message>
        <source>A model, not a measurement: each SM takes one block at a time, and all take as long. The launch of %1 then ends at turn %2.</source>
        <translation>这是模型，不是实测：每个 SM 一次处理一个线程块，各线程块耗时相同。这样，%1在第 %2 轮结束。</translation>
    </message>
    <message>
        <source>CUDA promises neither the number of SMs nor the order, so no block may wait for another or need its results. That is what lets one program fill any card.</source>
        <translation>CUDA 既不保证 SM 的数量，也不保证执行顺序，所以线程块不能等待别的线程块，也不能依赖它们的结果。正因如此，同一个程序才能用满任何显卡。</translation>
    </message>
    <message>
        <source>Here blocks race for %1, so the result would change with the number of SMs and with the order.</source>
        <translation>这里的线程块在竞争 %1，所以结果会随 SM 的数量和执行顺序而变。</translation>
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
        <source>Blocks are recorded on an NVIDIA card, and no recording is stored for this very source and launch.</source>
        <translation>线程块的记录需要 NVIDIA 显卡，而这份源码和启动配置没有已存的记录。</translation>
    </message>
    <message>
        <source>The model needs no recording.</source>
        <translation>模型不需要记录。</translation>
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
</context>
<context>
    <name>Causes</name>
    <message>
        <source>Grid and block are swapped: the launch has a grid of %1 and a block of %2. The grid comes first in &lt;&lt;&lt;grid, block&gt;&gt;&gt;.</source>
        <translation>网格和线程块写反了：这次启动的网格是 %1，线程块是 %2。在 &lt;&lt;&lt;grid, block&gt;&gt;&gt; 中网格在前。</translation>
    </message>
    <message>
        <source>One block cannot hold all the threads. Use a smaller block, and more of them.</source>
        <translation>一个线程块装不下所有线程。请使用更多、更小的线程块。</translation>
    </message>
    <message>
        <source>The grid&apos;s x and y are swapped: it is %1, but the data needs %2.</source>
        <translation>网格的 x 和 y 写反了：现在是 %1，而数据需要 %2。</translation>
    </message>
    <message>
        <source>The grid covers %1 of %2: round up to %3.</source>
        <translation>网格只覆盖了 %2中的 %1 个：请向上取整为 %3。</translation>
    </message>
    <message>
        <source>Along %1, the grid covers %2 of %3: round up to %4.</source>
        <translation>沿 %1 方向，网格只覆盖了 %3中的 %2 个：请向上取整为 %4。</translation>
    </message>
    <message>
        <source>Width and height are swapped: the kernel is given %1 × %2, but the data is %2 × %1.</source>
        <translation>宽和高写反了：传给核函数的是 %1 × %2，而数据是 %2 × %1。</translation>
    </message>
    <message>
        <source>Shared memory is given in bytes, but %1 is a count of elements: at %2 bytes each they need %3.</source>
        <translation>共享内存的大小以字节计，而 %1 是元素个数：每个元素 %2 字节，共需 %3。</translation>
    </message>
    <message>
        <source>The launch gives %1 bytes of shared memory, but the block needs %2.</source>
        <translation>这次启动只给了 %1 字节共享内存，而线程块需要 %2。</translation>
    </message>
    <message>
        <source>The block is %1, but the kernel is written for the shared %2, which is %3.</source>
        <translation>线程块是 %1，但核函数是按共享数组 %2 写的，它的大小是 %3。</translation>
    </message>
    <message>
        <source>The test at line %1 lets one too many through: its two sides are equal there. Use %2 for %3.</source>
        <translation>第 %1 行的判断多放过了一个：此时两边正好相等。请用 %2 代替 %3。</translation>
    </message>
    <message>
        <source>No guard stops the spare threads: there are %1 along %2, for only %3. Test the index against the size first.</source>
        <translation>没有边界检查拦住多余的线程：沿 %2 方向有 %1，却只有 %3。请先比较索引和大小。</translation>
    </message>
    <message>
        <source>Only the flat index is guarded. A thread at %1 = %2 is past a row of %3, and lands in the next row. Test x and y each.</source>
        <translation>只检查了展平后的索引。%1 = %2 的线程已超出长度为 %3 的一行，落到了下一行。请分别检查 x 和 y。</translation>
    </message>
    <message>
        <source>Width and height are swapped in the guard: threads work on %2 columns and %1 rows, but the data has %1 columns and %2 rows.</source>
        <translation>边界检查里的宽和高写反了：线程处理的是 %2 列 %1 行，而数据是 %1 列 %2 行。</translation>
    </message>
    <message>
        <source>The thread for element %1 reaches for %2, a neighbour that it does not have. Guard the edges.</source>
        <translation>负责元素 %1 的线程访问了 %2，而这个邻居并不存在。请对边缘做检查。</translation>
    </message>
    <message>
        <source>An unsigned index went below zero: −%1 wraps round to %2. Guard the first elements, or use a signed index.</source>
        <translation>无符号索引减到了零以下：−%1 回绕成了 %2。请对开头的元素做检查，或改用有符号索引。</translation>
    </message>
    <message>
        <source>A __syncthreads() is missing: line %1 reads what other threads write in that same line. Put one between each write and the reads before and after it.</source>
        <translation>缺少 __syncthreads()：第 %1 行读取了其他线程在同一行写入的数据。每次写入与其前后的读取之间都要加一个。</translation>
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
        <source>Several threads read the same element of %1, change it and write it back, so updates get lost. Use an atomic, such as atomicAdd.</source>
        <translation>多个线程读取 %1 的同一个元素，修改后再写回，因此有些更新会丢失。请使用原子操作，例如 atomicAdd。</translation>
    </message>
    <message>
        <source>Threads read elements of %1 that other blocks overwrite, and blocks cannot wait for each other. Write to a second buffer.</source>
        <translation>线程读取的 %1 元素会被其他线程块覆盖，而线程块之间无法互相等待。请写入另一个缓冲区。</translation>
    </message>
    <message>
        <source>Width and height are swapped: the index moves by %1 per row, which goes by the height, but a row of %2 has %3.</source>
        <translation>宽和高写反了：索引每行前进 %1，用的是高度，而 %2 的一行有 %3。</translation>
    </message>
    <message>
        <source>The row length is wrong: the index moves by %1 per row, which is the grid&apos;s width, but a row of %2 has %3.</source>
        <translation>行长度不对：索引每行前进 %1，这是网格的宽度，而 %2 的一行有 %3。</translation>
    </message>
    <message>
        <source>The row length is wrong: the index moves by %1 per row, but a row of %2 has %3.</source>
        <translation>行长度不对：索引每行前进 %1，而 %2 的一行有 %3。</translation>
    </message>
    <message>
        <source>Each thread&apos;s loop moves on by %1, but the grid has %2, so threads come to each other&apos;s elements. Step by gridDim.x * blockDim.x.</source>
        <translation>每个线程的循环步长是 %1，而网格有 %2，所以线程会走到彼此的元素上。步长应为 gridDim.x * blockDim.x。</translation>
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
        <source>Each block along %1 starts %2 after the last, but covers %3. Multiply blockIdx.%1 by blockDim.%1.</source>
        <translation>沿 %1 方向，每个线程块只比前一个靠后 %2，却覆盖 %3。请把 blockIdx.%1 乘以 blockDim.%1。</translation>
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
        <source>No awkward sizes were tried: that needs a legal block, and a size argument such as n or width.</source>
        <translation>没有尝试刁钻尺寸：这需要合法的线程块，以及 n 或 width 这样的尺寸参数。</translation>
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
        <source>%1 equals that of %2, within %3.</source>
        <translation>%1 与 %2 的结果一致，容差为 %3。</translation>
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
        <source>%1 differs from that of %2 in %3. The first is %4, which is %5 and should be %6.</source>
        <translation>%1 与 %2 的结果有 %3不同。第一个是 %4，它是 %5，应为 %6。</translation>
    </message>
</context>
<context>
    <name>Costs</name>
    <message>
        <source>Global memory moves in whole sectors of 32 bytes.</source>
        <translation>全局内存按 32 字节的整个扇区传输。</translation>
    </message>
    <message>
        <source>These lanes use every byte of their %1: the request is coalesced.</source>
        <translation>这些通道用上了 %1的每个字节：这次请求是合并的。</translation>
    </message>
    <message>
        <source>These lanes want only %1, which cannot take less than %2.</source>
        <translation>这些通道只需要 %1，但最少也要传输 %2。</translation>
    </message>
    <message>
        <source>These lanes&apos; %1 lie in %2, and side by side they would fit in %3. So %4 of what moves is wasted.</source>
        <translation>这些通道的 %1分布在 %2里，如果紧挨着放，%3 个就够了。所以传输的数据有 %4 被浪费。</translation>
    </message>
    <message>
        <source>A block of %1 leaves %2 of its last warp&apos;s 32 lanes empty, and they cost as much as full ones.</source>
        <translation>%1的线程块使最后一个线程束的 32 个通道空出 %2 个，而空通道的代价和满的一样。</translation>
    </message>
    <message>
        <source>Use a multiple of 32.</source>
        <translation>请取 32 的倍数。</translation>
    </message>
    <message>
        <source>It also takes %1, and the card needs time to start each. Use 128 threads or more.</source>
        <translation>它还需要 %1，而显卡启动每个线程块都要花时间。请至少用 128 个线程。</translation>
    </message>
    <message>
        <source>Shared memory has 32 banks, and each serves one word at a time.</source>
        <translation>共享内存有 32 个存储体，每个一次只能提供一个字。</translation>
    </message>
    <message>
        <source>No two of these lanes want different words of one bank, so one wavefront serves them all.</source>
        <translation>这些通道没有访问同一存储体的不同字，所以一个波前就够了。</translation>
    </message>
    <message>
        <source>There is no conflict: these elements are wide, and a wavefront carries only 128 bytes.</source>
        <translation>没有冲突：这些元素比较宽，而一个波前只能传 128 字节。</translation>
    </message>
    <message>
        <source>These lanes want different words of the same bank, so they take turns: %1 in place of %2. Padding each row by one element often spreads them out.</source>
        <translation>这些通道访问同一存储体的不同字，只能轮流进行：需要 %1，而本来只需 %2 个。给每行多加一个元素往往能把它们错开。</translation>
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
        <source>%1 with %2 a request, where %3 would do: %4 of the bytes moved are wasted. Let neighbouring lanes take neighbouring elements.</source>
        <translation>%1，每次请求 %2，而 %3 个就够了：传输的字节有 %4 被浪费。请让相邻的通道访问相邻的元素。</translation>
    </message>
    <message>
        <source>%1 in %2 a request, where %3 would do, because lanes want different words of one bank.</source>
        <translation>%1，每次请求 %2，而 %3 个就够了，因为各通道访问了同一存储体的不同字。</translation>
    </message>
    <message>
        <source>In %1 of %2, no thread does any work. A smaller grid would do the same.</source>
        <translation>%2中有 %1 个没有任何线程在工作。更小的网格效果一样。</translation>
    </message>
    <message>
        <source>The registers run out, so each thread&apos;s code stores %1 of its values in local memory, which is slower.</source>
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
        <source>Constant memory gives one address at a time to all the lanes that want it.</source>
        <translation>常量内存一次把一个地址的值提供给所有需要它的通道。</translation>
    </message>
    <message>
        <source>Each thread has its own local memory. The card interleaves it, so lanes at the same index lie side by side.</source>
        <translation>每个线程都有自己的局部内存。显卡把它们交错存放，所以各通道相同索引的元素紧挨在一起。</translation>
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
        <source>Not even one block fits: it needs more registers than an SM has, so the launch would fail.</source>
        <translation>连一个线程块都放不下：它需要的寄存器比一个 SM 拥有的还多，启动会失败。</translation>
    </message>
    <message>
        <source>Every warp slot is taken. While one warp waits for memory, the SM runs another.</source>
        <translation>所有线程束槽位都已占满。一个线程束等待显存时，SM 就去执行另一个。</translation>
    </message>
    <message>
        <source>Warp slots are the limit: after %1, too few are left for another. Smaller blocks would fill them.</source>
        <translation>受限于线程束槽位：放下 %1后，剩余的不够再放一个。更小的线程块可以填满它们。</translation>
    </message>
    <message>
        <source>Block slots are the limit: an SM holds only %1, however small they are. Larger blocks would bring more warps.</source>
        <translation>受限于线程块槽位：不管线程块多小，一个 SM 只能容纳 %1。更大的线程块能带来更多线程束。</translation>
    </message>
    <message>
        <source>Registers are the limit: they last for %1. A register cap would let more in, at the risk of spills.</source>
        <translation>受限于寄存器：只够 %1使用。限制寄存器数量可以多放一些，但可能溢出。</translation>
    </message>
    <message>
        <source>Shared memory is the limit: it lasts for %1. Less of it per block, or larger blocks, would bring more warps.</source>
        <translation>受限于共享内存：只够 %1使用。减少每个线程块的用量或增大线程块，可以带来更多线程束。</translation>
    </message>
    <message>
        <source>Named barriers are the limit: they last for %1.</source>
        <translation>受限于命名栅栏：只够 %1使用。</translation>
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
        <source>One more shape ties with it, within the noise.</source>
        <translation>另有一种形状与它并列，差别在误差之内。</translation>
    </message>
    <message>
        <source>%1 more shapes tie with it, within the noise.</source>
        <translation>另有 %1 种形状与它并列，差别在误差之内。</translation>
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
        <source>Card</source>
        <translation>显卡</translation>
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
        <source>Not tried: it needs both a card and OpenGL.</source>
        <translation>未尝试：需要同时有显卡和 OpenGL。</translation>
    </message>
    <message>
        <source>NVRTC %1, from %2</source>
        <translation>NVRTC %1，来自 %2</translation>
    </message>
    <message>
        <source>no nvcc, so host code is left out of whole files</source>
        <translation>没有 nvcc，所以完整文件中的主机代码会被略去</translation>
    </message>
    <message>
        <source>nvcc is %1</source>
        <translation>nvcc 位于 %1</translation>
    </message>
    <message>
        <source>Runs CUDA up to %1</source>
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
        <source>The CPU engine traced a trial launch of %1, with %2 cores to use.</source>
        <translation>CPU 引擎跟踪了一次 %1的试运行，可用 %2 个核心。</translation>
    </message>
    <message>
        <source>Pictures go from CUDA straight to OpenGL.</source>
        <translation>图像从 CUDA 直接送到 OpenGL。</translation>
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
        <source>%1 is damaged or is no gridlens file (%2). It has been left as it is.</source>
        <translation>%1 已损坏或不是 gridlens 文件（%2）。文件未被改动。</translation>
    </message>
    <message>
        <source>%1 was saved by a newer gridlens, in format %2; this one reads up to format %3. It has been left as it is.</source>
        <translation>%1 由更新的 gridlens 以格式 %2 保存，当前版本最高只能读取格式 %3。文件未被改动。</translation>
    </message>
    <message>
        <source>The %2 numbers given for %1 do not make whole elements of %3.</source>
        <translation>为 %1 提供的 %2 个数凑不成整数个 %3 元素。</translation>
    </message>
    <message>
        <source>The data for %1 holds %2, which %3 cannot hold.</source>
        <translation>%1 的数据里有 %2，而 %3 容纳不了这个值。</translation>
    </message>
    <message>
        <source>Cannot save %1. A buffer is saved as .npy, .png or .jpg.</source>
        <translation>无法保存 %1。缓冲区只能保存为 .npy、.png 或 .jpg。</translation>
    </message>
    <message>
        <source>“%1” names no buffer and file. Write BUFFER=PATH, such as out=result.npy.</source>
        <translation>“%1”没有给出缓冲区和文件。请写成 BUFFER=PATH，例如 out=result.npy。</translation>
    </message>
    <message>
        <source>The formula has no variable named %1. It has: %2.</source>
        <translation>公式里没有名为 %1 的变量。现有变量：%2。</translation>
    </message>
    <message>
        <source>There is no form %1. The formula has %2.</source>
        <translation>没有第 %1 种写法。这个公式共有 %2 种。</translation>
    </message>
    <message>
        <source>%1 is only for a bare index formula, and this file holds a kernel.</source>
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
        <source>threadIdx, blockIdx, blockDim and gridDim have three parts, so arithmetic needs one of them, as in blockIdx.x.
%1</source>
        <translation>threadIdx、blockIdx、blockDim 和 gridDim 各有三个分量，计算时要指明其中一个，例如 blockIdx.x。
%1</translation>
    </message>
    <message>
        <source>There is no function or kernel named %1 to compare with. The file has: %2.</source>
        <translation>没有名为 %1 的函数或核函数可供比较。文件里有：%2。</translation>
    </message>
    <message>
        <source>The kernel has no argument to give to %1 for its parameter %2. Give the two the same names.</source>
        <translation>核函数没有可以传给 %1 的参数 %2 的实参。请让两者的参数同名。</translation>
    </message>
    <message>
        <source>The reference %1 has an error of its own: %2, at line %3.</source>
        <translation>参考实现 %1 本身有错误：%2，位于第 %3 行。</translation>
    </message>
    <message>
        <source>The shape of %1 is %2, but that of the reference is %3.</source>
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
        <source>“%1” is not a fill. Choose zeros, ones, iota, picture or random.</source>
        <translation>“%1”不是有效的填充方式。请选择 zeros、ones、iota、picture 或 random。</translation>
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
        <source>“%1” is no compute capability. Write it as 8.6 or sm_86.</source>
        <translation>“%1”不是有效的计算能力。请写成 8.6 或 sm_86。</translation>
    </message>
    <message>
        <source>There is no compute capability %1 to choose. This toolkit has: %2.</source>
        <translation>没有计算能力 %1 可选。当前工具包支持：%2。</translation>
    </message>
    <message>
        <source>“%1” is no register cap. Give a number from %2 to %3.</source>
        <translation>“%1”不是有效的寄存器上限。请给出 %2 到 %3 之间的数。</translation>
    </message>
    <message>
        <source>Measurements are not written to %1. Give a name that ends in .gridtimes.</source>
        <translation>测量结果不能写入 %1。文件名应以 .gridtimes 结尾。</translation>
    </message>
    <message>
        <source>%1 is damaged, or was not made by gridlens measure (%2).</source>
        <translation>%1 已损坏，或不是由 gridlens measure 生成的（%2）。</translation>
    </message>
    <message>
        <source>%1 was made by a newer gridlens, in format %2; this one reads up to format %3.</source>
        <translation>%1 由更新的 gridlens 以格式 %2 生成，当前版本最高只能读取格式 %3。</translation>
    </message>
    <message>
        <source>The CUDA compiler library NVRTC 12 or 13 could not be loaded (%1). Install the CUDA Toolkit, set GRIDLENS_CUDA to its folder, or let “gridlens fetch-toolkit” fetch it into your own folder.</source>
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
        <source>%1 holds no kernel and no index formula. A kernel is a __global__ function.</source>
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
        <source>The parameter %1 has the type %2. Only numbers, pointers and plain structs of those can be passed.</source>
        <translation>参数 %1 的类型是 %2。只能传递数、指针以及由它们组成的普通结构体。</translation>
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
        <source>CUDA allows this launch, but gridlens traces at most %1 threads.</source>
        <translation>CUDA 允许这样启动，但 gridlens 最多只跟踪 %1 个线程。</translation>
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
        <source>%1 has no main(), so there is no program to run. gridlens check runs one kernel of it.</source>
        <translation>%1 没有 main()，所以没有程序可运行。gridlens check 可以运行其中的一个核函数。</translation>
    </message>
    <message>
        <source>%1 is no exercise. Give an exercise&apos;s .gridlens file, or the name of a built-in one; gridlens grade --list has them.</source>
        <translation>%1 不是练习。请给出练习的 .gridlens 文件或内置练习的名称，名称可用 gridlens grade --list 查看。</translation>
    </message>
    <message>
        <source>The exercise&apos;s own solution fails on case %1, so nothing can be judged by it.</source>
        <translation>这道练习自己的答案没有通过第 %1 个用例，所以无法用它来评判。</translation>
    </message>
    <message>
        <source>Building a program needs nvcc, which this CUDA Toolkit does not have. gridlens doctor tells more.</source>
        <translation>构建程序需要 nvcc，而当前的 CUDA 工具包里没有。详情请运行 gridlens doctor。</translation>
    </message>
    <message>
        <source>The program could not be linked:
%1</source>
        <translation>程序无法链接：
%1</translation>
    </message>
    <message>
        <source>The program needs code from another file or library, and gridlens builds one file only: %1.</source>
        <translation>程序需要其他文件或库中的代码，而 gridlens 只构建单个文件：%1。</translation>
    </message>
    <message>
        <source>The program was stopped at line %2, because gridlens does not have %1.</source>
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
        <source>No NVIDIA driver is installed.</source>
        <translation>没有安装 NVIDIA 驱动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver found no usable card (%1).</source>
        <translation>NVIDIA 驱动没有找到可用的显卡（%1）。</translation>
    </message>
    <message>
        <source>None. Everything but timing works without one; with an NVIDIA card, install its driver.</source>
        <translation>无。除计时外，所有功能都不需要显卡；如果有 NVIDIA 显卡，请安装它的驱动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver runs CUDA up to %1, but the compiler is CUDA %2. Update the driver, or install the CUDA %1 Toolkit and set GRIDLENS_CUDA to its folder.</source>
        <translation>NVIDIA 驱动最高支持 CUDA %1，而编译器是 CUDA %2。请更新驱动，或安装 CUDA %1 工具包并把 GRIDLENS_CUDA 设为它的文件夹。</translation>
    </message>
    <message>
        <source>CUDA %2 cannot compile for the %1. Install CUDA 12 and set GRIDLENS_CUDA to its folder.</source>
        <translation>CUDA %2 无法为 %1 编译。请安装 CUDA 12 并把 GRIDLENS_CUDA 设为它的文件夹。</translation>
    </message>
    <message>
        <source>The card does not have enough free memory for this launch.</source>
        <translation>显卡的可用显存不足，无法完成这次启动。</translation>
    </message>
    <message>
        <source>The card failed with %1 in %2.</source>
        <translation>显卡在 %2 中出错：%1。</translation>
    </message>
    <message>
        <source>The card did not answer for %1 s.</source>
        <translation>显卡已有 %1 秒没有响应。</translation>
    </message>
    <message>
        <source>OpenGL does not run on the CUDA card (%1), so pictures are copied through the host. On a laptop with two graphics chips, start with __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia. WSL2 and forwarded displays have no interop.</source>
        <translation>OpenGL 没有运行在 CUDA 显卡上（%1），所以图像要经主机中转。在双显卡笔记本上，启动时请加上 __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia。WSL2 和转发的显示不支持互操作。</translation>
    </message>
    <message>
        <source>GRIDLENS_NO_INTEROP is set, so pictures are copied through the host.</source>
        <translation>设置了 GRIDLENS_NO_INTEROP，所以图像经主机中转。</translation>
    </message>
    <message>
        <source>There is no display to open a window on. Set DISPLAY, or use “gridlens check”, which needs none.</source>
        <translation>没有可以打开窗口的显示。请设置 DISPLAY，或使用不需要显示的“gridlens check”。</translation>
    </message>
    <message>
        <source>The window needs OpenGL 3.3, which this display does not offer. Install your graphics driver or Mesa (libgl1-mesa-dri), or use “gridlens check”, which needs none.</source>
        <translation>窗口需要 OpenGL 3.3，而当前显示不支持。请安装显卡驱动或 Mesa（libgl1-mesa-dri），或使用不需要显示的“gridlens check”。</translation>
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
        <source>The lines start with their numbers, which were copied along with the code.</source>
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
        <source>The OpenGL driver has no room for this buffer. “gridlens check” can still trace it.</source>
        <translation>OpenGL 驱动容纳不下这个缓冲区。“gridlens check”仍然可以跟踪它。</translation>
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
        <source>You stopped the run. Any change starts it again.</source>
        <translation>你已停止运行。做任何改动都会重新运行。</translation>
    </message>
    <message>
        <source>The graphics driver keeps resetting OpenGL, so nothing can be drawn. Save your work and start again.</source>
        <translation>显卡驱动不断重置 OpenGL，因此无法绘图。请保存你的工作后重新启动。</translation>
    </message>
    <message>
        <source>The compiler could not be fetched. That needs a network, Python&apos;s pip, curl, unzip and zstd.
%1</source>
        <translation>未能下载编译器。这需要网络，以及 Python 的 pip、curl、unzip 和 zstd。
%1</translation>
    </message>
    <message>
        <source>This card drives a display, and a block of this launch takes longer than it allows.</source>
        <translation>这块显卡连着显示器，而这次启动中一个线程块的耗时超过了它允许的时间。</translation>
    </message>
    <message>
        <source>%1 holds zero bytes, so it is not text in the encoding that is set. If it is UTF-16 with no byte order mark, save it as UTF-8, or give --encoding UTF-16LE or UTF-16BE.</source>
        <translation>%1 含有零字节，所以按当前设定的编码它不是文本。如果它是没有字节顺序标记的 UTF-16，请另存为 UTF-8，或者给出 --encoding UTF-16LE 或 UTF-16BE。</translation>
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
        <source>%1 holds bytes that cannot be read in the encoding that is set, and saving over it would lose them. Choose its encoding first, or save under another name.</source>
        <translation>%1 含有按当前设定的编码读不出的字节，覆盖保存会丢失它们。请先选择它的编码，或者换个名字保存。</translation>
    </message>
    <message>
        <source>%1 was not saved, because its encoding, %2, lacks a character of the text. Save it under another name, which uses UTF-8.</source>
        <translation>%1 没有保存，因为它的编码 %2 缺少文本中的某个字符。请换个名字保存，那样会使用 UTF-8。</translation>
    </message>
    <message>
        <source>%1 is one of this run&apos;s inputs, or another of its outputs, so nothing is written there. Choose another name.</source>
        <translation>%1 是本次运行的输入，或是它的另一项输出，所以不会写入那里。请换一个名字。</translation>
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
        <source>This text includes a file by an absolute path, by a path with “..” or through a macro. A stored scenario, a pasted text or an answer may include only its own headers, the toolkit&apos;s and the system&apos;s.</source>
        <translation>这段文本通过绝对路径、含“..”的路径或宏来包含文件。保存的场景、粘贴的文本和作答只能包含自己的头文件，以及工具包和系统的头文件。</translation>
    </message>
    <message>
        <source>“%1” runs over several lines, which a macro or a kernel&apos;s name cannot.</source>
        <translation>“%1”跨了多行，而宏和核函数的名字不能跨行。</translation>
    </message>
    <message>
        <source>nvcc needs a C++ compiler for host code, and found none. Install g++.</source>
        <translation>nvcc 需要 C++ 编译器来编译主机代码，但没有找到。请安装 g++。</translation>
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
        <source>Without optimisation, the kernel needs more steps, time or memory than a launch may have.</source>
        <translation>不做优化时，核函数所需的步数、时间或内存超过了一次启动的上限。</translation>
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
</context>
<context>
    <name>Experiments</name>
    <message>
        <source>With the data already on the card, the GPU wins from about %1.</source>
        <translation>如果数据已在显卡上，GPU 从大约 %1起胜出。</translation>
    </message>
    <message>
        <source>Even without copies, the CPU wins up to %1.</source>
        <translation>即使不算拷贝，直到 %1也是 CPU 更快。</translation>
    </message>
    <message>
        <source>With both copies, it wins from about %1.</source>
        <translation>算上两次拷贝，它从大约 %1起胜出。</translation>
    </message>
    <message>
        <source>With both copies, it has not won by %1: moving the data takes longer than the work.</source>
        <translation>算上两次拷贝，直到 %1它也没有胜出：搬运数据比计算还慢。</translation>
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
        <source>Keep it on the card</source>
        <translation>留在显卡上</translation>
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
        <source>A 1024 × 768 picture goes to the card in one copy, and then in one copy for each row.</source>
        <translation>把一幅 1024 × 768 的图像送到显卡：先一次拷完，再每行拷贝一次。</translation>
    </message>
    <message>
        <source>The same 3 MiB travel from ordinary memory, as malloc gives, and from pinned memory, as cudaMallocHost gives.</source>
        <translation>同样的 3 MiB，分别从 malloc 分配的普通内存和 cudaMallocHost 分配的锁页内存传输。</translation>
    </message>
    <message>
        <source>A picture is inverted 60 times: with an upload and a download each time, and with one of each in all.</source>
        <translation>把一幅图像反色 60 次：一种是每次都上传和下载，另一种是总共只各做一次。</translation>
    </message>
    <message>
        <source>16 MiB go up, are worked on and come down, in 4 chunks. One stream does each step in turn; several can overlap.</source>
        <translation>16 MiB 分成 4 块，依次上传、计算、下载。单个流只能逐步进行，多个流则可以重叠。</translation>
    </message>
    <message>
        <source>Pixels are inverted by a loop on one CPU core, and by a kernel that is launched and waited for. Across: the number of elements.</source>
        <translation>分别用单个 CPU 核心上的循环，以及启动并等待一个核函数来把像素反色。横轴是元素个数。</translation>
    </message>
    <message>
        <source>Each element gets 16 rounds of arithmetic, by a loop on one CPU core, and by a kernel. Across: the number of elements.</source>
        <translation>对每个元素做 16 轮运算，分别用单个 CPU 核心上的循环和核函数完成。横轴是元素个数。</translation>
    </message>
    <message>
        <source>One thread follows a chain of pointers, so each load waits for the one before. For registers, it is arithmetic that waits.</source>
        <translation>一个线程沿着指针链前进，每次读取都要等上一次完成。对寄存器而言，等待的是运算。</translation>
    </message>
    <message>
        <source>Row by row takes %1 as long. Each copy costs about %2, however little it carries.</source>
        <translation>逐行拷贝的耗时是 %1。不管数据多少，每次拷贝都要花大约 %2。</translation>
    </message>
    <message>
        <source>A pageable upload takes %1 as long, because the driver first copies it into pinned memory of its own.</source>
        <translation>可分页内存上传的耗时是 %1，因为驱动要先把它拷到自己的锁页内存里。</translation>
    </message>
    <message>
        <source>Copying every frame takes %1 as long. Copy once, and leave the data on the card.</source>
        <translation>每帧都拷贝的耗时是 %1。只拷贝一次，把数据留在显卡上。</translation>
    </message>
    <message>
        <source>Streams gain nothing on this card.</source>
        <translation>在这块显卡上，多个流没有带来好处。</translation>
    </message>
    <message>
        <source>One stream takes %1 as long: with several, the bus and the GPU work at once.</source>
        <translation>单个流的耗时是 %1：有多个流时，总线和 GPU 可以同时工作。</translation>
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
        <source>The kernel is %1 of the whole %2.</source>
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
        <source>This takes an NVIDIA card, and no result is stored.</source>
        <translation>这需要 NVIDIA 显卡，而且没有已存的结果。</translation>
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
    <name>Findings</name>
    <message>
        <source>%1 CUDA runs no thread, and says nothing until cudaGetLastError() returns %2.</source>
        <translation>%1CUDA 不会运行任何线程，也不会提示，直到 cudaGetLastError() 返回 %2。</translation>
    </message>
    <message>
        <source>%1 read through a pointer that leads to no buffer. The first is %2, at address 0x%3.</source>
        <translation>%1通过不指向任何缓冲区的指针读取。第一个是%2，地址为 0x%3。</translation>
    </message>
    <message>
        <source>%1 wrote through a pointer that leads to no buffer. The first is %2, at address 0x%3.</source>
        <translation>%1通过不指向任何缓冲区的指针写入。第一个是%2，地址为 0x%3。</translation>
    </message>
    <message>
        <source>their local memory</source>
        <translation>各自的局部内存</translation>
    </message>
    <message>
        <source>%1 read from %2 where nothing had been written; cudaMalloc does not clear memory. The first is %3, at %4.</source>
        <translation>%1读取了 %2 中从未写入的位置；cudaMalloc 不会清零显存。第一个是%3，位于 %4。</translation>
    </message>
    <message>
        <source>%1 read from the shared %2 where nothing had been written; it does not start as zeros. The first is %3, at %4.</source>
        <translation>%1读取了共享数组 %2 中从未写入的位置；它的初值不是零。第一个是%3，位于 %4。</translation>
    </message>
    <message>
        <source>%1 accessed %2 at an address that is not a multiple of the %3 moved. The first is %4, at byte %5.</source>
        <translation>%1访问 %2 时，地址不是所传输的 %3的整数倍。第一个是%4，位于第 %5 字节。</translation>
    </message>
    <message>
        <source>%1 read outside %2.</source>
        <translation>%1读到了 %2 之外。</translation>
    </message>
    <message>
        <source>%1 wrote outside %2.</source>
        <translation>%1写到了 %2 之外。</translation>
    </message>
    <message>
        <source>The first is %1.</source>
        <translation>第一个是%1。</translation>
    </message>
    <message>
        <source>It has %1, but %2 went for %3.</source>
        <translation>它有 %1，而%2 访问了 %3。</translation>
    </message>
    <message>
        <source>The launch was stopped, because %1 was still going after %2 loop turns and calls.</source>
        <translation>启动被终止，因为%1 在 %2 次循环和调用之后仍未结束。</translation>
    </message>
    <message>
        <source>The launch was stopped, because no block finished for %1 s. Among those still going was %2.</source>
        <translation>启动被终止，因为 %1 秒内没有任何线程块结束。仍在运行的包括%2。</translation>
    </message>
    <message>
        <source>The launch was stopped, because %1 waits for threads that can never arrive.</source>
        <translation>启动被终止，因为%1 在等待永远不会到达的线程。</translation>
    </message>
    <message>
        <source>%1 hit a trap. The first is %2.</source>
        <translation>%1触发了陷阱。第一个是%2。</translation>
    </message>
    <message>
        <source>%1 failed an assert. The first is %2, on “%3”.</source>
        <translation>%1断言失败。第一个是%2，条件为“%3”。</translation>
    </message>
    <message>
        <source>No thread read or wrote %1.</source>
        <translation>没有线程读写 %1。</translation>
    </message>
    <message>
        <source>No thread touched %1 of the %2 in %3. The first is %4.</source>
        <translation>%3 的 %2中，有 %1 个没有被任何线程访问。第一个是 %4。</translation>
    </message>
    <message>
        <source>%1 at line %2</source>
        <translation>%1（第 %2 行）</translation>
    </message>
    <message>
        <source>One of those at %1 is %2.</source>
        <translation>访问 %1 的线程之一是%2。</translation>
    </message>
    <message>
        <source>%1 is written by %2, and by %3.</source>
        <translation>%1 既被%2写入，又被%3写入。</translation>
    </message>
    <message>
        <source>%1 is written by %2, and read by %3.</source>
        <translation>%1 被%2写入，又被%3读取。</translation>
    </message>
    <message>
        <source>Threads meet in no fixed order at %1 of %2.</source>
        <translation>在 %2 的 %1上，线程的先后顺序不确定。</translation>
    </message>
    <message>
        <source>Only part of a block reaches this __syncthreads(): %1 in all.</source>
        <translation>线程块中只有部分线程到达这个 __syncthreads()：共 %1。</translation>
    </message>
    <message>
        <source>The first to end without it is %1.</source>
        <translation>第一个没有经过它就结束的是%1。</translation>
    </message>
    <message>
        <source>While %1 waits here, others wait at line %2.</source>
        <translation>%1 在这里等待，而其他线程在第 %2 行等待。</translation>
    </message>
    <message>
        <source>Both are volatile and in one warp, but lanes need not run in step: __syncwarp() makes sure.</source>
        <translation>两次访问都是 volatile 且在同一个线程束内，但各通道不一定同步执行：用 __syncwarp() 才可靠。</translation>
    </message>
    <message>
        <source>The write is atomic and the read is not, so it may see any value on the way.</source>
        <translation>写入是原子的而读取不是，所以它可能读到中途的任何值。</translation>
    </message>
    <message>
        <source>All store the same constant, so the result is the same in any order.</source>
        <translation>大家写入的是同一个常量，所以任何顺序下结果都相同。</translation>
    </message>
    <message>
        <source>They follow a known idiom, so this may be meant.</source>
        <translation>它们符合一种已知的惯用写法，可能是有意为之。</translation>
    </message>
    <message>
        <source>The block&apos;s %1 is 0, but every size must be at least 1.</source>
        <translation>线程块的 %1 是 0，而每一维都至少为 1。</translation>
    </message>
    <message>
        <source>The grid&apos;s %1 is 0, but every size must be at least 1.</source>
        <translation>网格的 %1 是 0，而每一维都至少为 1。</translation>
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
        <source>The block&apos;s %1 is %2, but the limit is %3.</source>
        <translation>线程块的 %1 是 %2，而上限是 %3。</translation>
    </message>
    <message>
        <source>The grid&apos;s %1 is %2, but the limit is %3.</source>
        <translation>网格的 %1 是 %2，而上限是 %3。</translation>
    </message>
    <message>
        <source>A block asks for %1 bytes of shared memory, but the limit is %2.</source>
        <translation>每个线程块需要 %1 字节共享内存，而上限是 %2。</translation>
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
        <source>The kernel gave up</source>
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
        <source>Unset shared memory</source>
        <translation>未初始化的共享内存</translation>
    </message>
    <message>
        <source>Unset device memory</source>
        <translation>未初始化的显存</translation>
    </message>
    <message>
        <source>Barrier that some threads miss</source>
        <translation>部分线程错过了栅栏</translation>
    </message>
    <message>
        <source>Elements left out</source>
        <translation>有元素被漏掉</translation>
    </message>
    <message>
        <source>The optimiser hides this; the code as written does it.</source>
        <translation>优化器掩盖了这个问题，但按原样执行的代码确实如此。</translation>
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
        <source>One thread each wrote to %1 of %2.</source>
        <translation>%2 有 %1各由一个线程写入。</translation>
    </message>
    <message>
        <source>The host lines set the launch of %1.</source>
        <translation>主机代码设定了 %1 的启动配置。</translation>
    </message>
    <message>
        <source>Not run: %1.</source>
        <translation>未执行：%1。</translation>
    </message>
    <message>
        <source>Could not be worked out: %1.</source>
        <translation>无法算出：%1。</translation>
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
        <source>This loop can never end for %1: from turn to turn, nothing changes that decides whether it does.</source>
        <translation>对%1来说，这个循环永远不会结束：决定它是否结束的值，每一轮都没有变化。</translation>
    </message>
    <message>
        <source>This loop waits for another thread to change a value in memory, and none did. The launch was stopped after %1 had spent %2 turns on it.</source>
        <translation>这个循环在等别的线程改变内存中的某个值，但没有线程去改。%1在这里转了 %2 轮之后，启动被停止。</translation>
    </message>
    <message>
        <source>It may only be long. Try smaller sizes, or allow more with --max-steps.</source>
        <translation>它也可能只是耗时较长。请试试较小的尺寸，或用 --max-steps 放宽限制。</translation>
    </message>
    <message>
        <source>The launch was stopped, because it took far more work than the exercise needs. Among those still going was %1.</source>
        <translation>启动被停止，因为它的工作量远远超过这道练习所需。仍在运行的线程中有%1。</translation>
    </message>
    <message>
        <source>The launch was stopped, because the calls of %1 nest deeper than gridlens can follow. Its limit is %2 calls, and can be lower on a card.</source>
        <translation>启动被停止，因为%1的调用嵌套太深，gridlens 无法跟踪。上限是 %2 层调用，在显卡上可能更低。</translation>
    </message>
    <message>
        <source>The calls of %1 nest so deep that they need more than the %2 bytes of stack that a thread has. On a card this corrupts memory or ends the kernel. Use a loop, or raise the limit with cudaDeviceSetLimit(cudaLimitStackSize, …).</source>
        <translation>%1的调用嵌套太深，所需的栈超过了每个线程拥有的 %2 字节。在显卡上，这会破坏内存或使核函数终止。请改用循环，或用 cudaDeviceSetLimit(cudaLimitStackSize, …) 提高上限。</translation>
    </message>
    <message>
        <source>A function such as atomicAdd_block is atomic only among the threads of one block.</source>
        <translation>atomicAdd_block 这类函数只在同一线程块的线程之间是原子的。</translation>
    </message>
    <message>
        <source>The kernel has a fence and a flag, which may order them. This launch is too large to follow those; try a smaller one.</source>
        <translation>核函数里有内存栅栏和标志，它们可能保证了先后顺序。这次启动太大，无法逐一追踪；请试试较小的启动。</translation>
    </message>
    <message>
        <source>Host code can opt in to more, with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize.</source>
        <translation>主机代码可以用 cudaFuncSetAttribute 和 cudaFuncAttributeMaxDynamicSharedMemorySize 申请更多。</translation>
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
        <source>The kernel was stopped</source>
        <translation>核函数被停止</translation>
    </message>
    <message>
        <source>The stack overflows</source>
        <translation>栈溢出</translation>
    </message>
</context>
<context>
    <name>Form</name>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Choose the file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>it would replace another file</source>
        <translation>这会覆盖另一个文件</translation>
    </message>
    <message>
        <source>Add this view to a lesson</source>
        <translation>把当前视图加入课程</translation>
    </message>
    <message>
        <source>The kernel, its launch and the view become the lesson&apos;s last step. Write {threads}, {blocks} or {idle} for numbers from the run. The next step answers the question.</source>
        <translation>核函数、启动配置和视图将成为课程的最后一步。写 {threads}、{blocks} 或 {idle} 可以插入运行得到的数字。问题由下一步来回答。</translation>
    </message>
    <message>
        <source>Title, for a new lesson</source>
        <translation>标题（新课程）</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>正文</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Make an exercise of this kernel</source>
        <translation>用这个核函数出一道练习</translation>
    </message>
    <message>
        <source>The open kernel is the solution. Answers are judged on awkward sizes and on the open one. Below, take out or break what students should write.</source>
        <translation>当前的核函数就是答案。作答将按刁钻尺寸和当前尺寸评判。请在下面删去或改错要让学生写的部分。</translation>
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
        <source>Hints, one a line</source>
        <translation>提示，每行一条</translation>
    </message>
    <message>
        <source>Starting code</source>
        <translation>初始代码</translation>
    </message>
    <message>
        <source>Limit the traffic</source>
        <translation>限制访存量</translation>
    </message>
    <message>
        <source>At most a quarter more than the solution&apos;s</source>
        <translation>最多比答案多四分之一</translation>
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
    <name>Help</name>
    <message>
        <source>Where to run; auto takes a usable card</source>
        <translation>在哪里运行；auto 会使用可用的显卡</translation>
    </message>
    <message>
        <source>Which build to trace</source>
        <translation>跟踪哪种构建</translation>
    </message>
    <message>
        <source>Loop turns and calls per thread</source>
        <translation>每个线程的循环和调用次数上限</translation>
    </message>
    <message>
        <source>Define a macro</source>
        <translation>定义一个宏</translation>
    </message>
    <message>
        <source>Look for headers there too</source>
        <translation>也在这里查找头文件</translation>
    </message>
    <message>
        <source>A .cu, .ptx or .gridlens file</source>
        <translation>.cu、.ptx 或 .gridlens 文件</translation>
    </message>
    <message>
        <source>The kernel, where the file has several</source>
        <translation>文件里有多个核函数时，指定其中一个</translation>
    </message>
    <message>
        <source>Threads per block, such as 256 or 16x16</source>
        <translation>每个线程块的线程数，例如 256 或 16x16</translation>
    </message>
    <message>
        <source>Blocks; by default just enough to cover the data</source>
        <translation>线程块数；默认刚好覆盖数据</translation>
    </message>
    <message>
        <source>Dynamic shared memory</source>
        <translation>动态共享内存</translation>
    </message>
    <message>
        <source>A number, or for a pointer SHAPE[:FILL] or @PATH (a picture or .npy)</source>
        <translation>一个数；对指针则是 SHAPE[:FILL] 或 @PATH（图像或 .npy）</translation>
    </message>
    <message>
        <source>The variable that a formula indexes with</source>
        <translation>公式用作索引的变量</translation>
    </message>
    <message>
        <source>Which of a formula&apos;s alternatives, from 1</source>
        <translation>使用公式的第几种写法，从 1 起</translation>
    </message>
    <message>
        <source>Wrap a formula without its guard</source>
        <translation>包装公式时不加边界检查</translation>
    </message>
    <message>
        <source>Compare with a serial function, another kernel or a file</source>
        <translation>与串行函数、另一个核函数或文件比较</translation>
    </message>
    <message>
        <source>How far a result may be from the reference</source>
        <translation>结果与参考值允许的差距</translation>
    </message>
    <message>
        <source>A cap on each thread&apos;s registers</source>
        <translation>每个线程的寄存器上限</translation>
    </message>
    <message>
        <source>Stored times to show where there is no card</source>
        <translation>没有显卡时显示的已存耗时</translation>
    </message>
    <message>
        <source>Trace one launch and report</source>
        <translation>跟踪一次启动并报告</translation>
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
        <source>Let warnings fail too</source>
        <translation>警告也算失败</translation>
    </message>
    <message>
        <source>List who read and wrote this element</source>
        <translation>列出读写这个元素的线程</translation>
    </message>
    <message>
        <source>Also try sizes that don&apos;t divide, and show the smallest that fails</source>
        <translation>同时尝试不能整除的尺寸，并显示出问题的最小尺寸</translation>
    </message>
    <message>
        <source>Save a result as .npy, .png or .jpg</source>
        <translation>把结果保存为 .npy、.png 或 .jpg</translation>
    </message>
    <message>
        <source>Draw the first written buffer&apos;s owners</source>
        <translation>画出第一个被写入的缓冲区的归属图</translation>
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
        <source>A .cu file with main()</source>
        <translation>带有 main() 的 .cu 文件</translation>
    </message>
    <message>
        <source>What follows -- is passed to the program.</source>
        <translation>-- 之后的内容会传给程序。</translation>
    </message>
    <message>
        <source>Judge answers to an exercise</source>
        <translation>评判一道练习的作答</translation>
    </message>
    <message>
        <source>An exercise&apos;s .gridlens file, or a built-in one&apos;s name</source>
        <translation>练习的 .gridlens 文件，或内置练习的名称</translation>
    </message>
    <message>
        <source>Only list the built-in exercises</source>
        <translation>只列出内置练习</translation>
    </message>
    <message>
        <source>Store this card&apos;s times, for those who have none</source>
        <translation>保存这块显卡的耗时，供没有显卡的人使用</translation>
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
        <source>Check the toolkit, the card and OpenGL</source>
        <translation>检查工具包、显卡和 OpenGL</translation>
    </message>
    <message>
        <source>The command comes first, as in: gridlens check FILE --block 16x16</source>
        <translation>命令要写在最前面，例如：gridlens check FILE --block 16x16</translation>
    </message>
    <message>
        <source>Of source files with no byte order mark; UTF-8 by default</source>
        <translation>没有字节顺序标记的源文件所用的编码；默认为 UTF-8</translation>
    </message>
    <message>
        <source>The compute capability to compile and check for</source>
        <translation>编译和检查所针对的计算能力</translation>
    </message>
    <message>
        <source>Answers: source files, or folders and zip files of them</source>
        <translation>作答：源文件，或装有源文件的文件夹、zip 文件</translation>
    </message>
    <message>
        <source>the report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>standard output is full or closed</source>
        <translation>标准输出已满或已关闭</translation>
    </message>
</context>
<context>
    <name>KeyList</name>
    <message>
        <source>Point: see who handles an element
Click: select it
Double-click: light up its block
Scroll: zoom
Drag: move
Arrow keys: move the selection
Enter: zoom to the selection
</source>
        <translation>指向：查看由谁处理这个元素
单击：选中它
双击：高亮它的线程块
滚轮：缩放
拖动：平移
方向键：移动选择
回车：放大到所选内容
</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Mouse and keys</source>
        <translation>鼠标与按键</translation>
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
    <name>Margin</name>
    <message>
        <source>%1 of 32 lanes are active here, on average.</source>
        <translation>这里 32 个通道中平均有 %1 个在工作。</translation>
    </message>
    <message>
        <source>%1: %2 in %3, so %4 in each.</source>
        <translation>%1：%3共 %2，即每次 %4。</translation>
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
        <source>Wrote %1, from the %2.</source>
        <translation>已写入 %1，数据来自 %2。</translation>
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
        <source>It was not reloaded, so that nothing here is lost.</source>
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
        <source>Its data did not fit the %1 that are kept, so the canvas shows another launch.</source>
        <translation>它的数据超出了保留的 %1，所以画布显示的是另一次启动。</translation>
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
        <source>This rests on a guessed size.</source>
        <translation>这基于猜测的尺寸。</translation>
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
        <source>As the reference</source>
        <translation>与参考一致</translation>
    </message>
    <message>
        <source>Not as the reference</source>
        <translation>与参考不一致</translation>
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
        <source>Which encoding does this file have?</source>
        <translation>这个文件用的是哪种编码？</translation>
    </message>
</context>
<context>
    <name>Npy</name>
    <message>
        <source>it does not start like one</source>
        <translation>文件开头不对</translation>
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
        <source>it holds %1, which is not plain numbers</source>
        <translation>它存放的是 %1，不是普通的数</translation>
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
        <source>%1 (this card)</source>
        <translation>%1（本显卡）</translation>
    </message>
    <message>
        <source>The toolkit cannot work this kernel out for that architecture.</source>
        <translation>工具包无法针对该架构分析这个核函数。</translation>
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
        <source>Warps are part empty too, so only %1 of the SM&apos;s lanes have a thread.</source>
        <translation>线程束本身也没有填满，所以 SM 的通道只有 %1 分到了线程。</translation>
    </message>
    <message>
        <source>%1, the limit</source>
        <translation>%1，瓶颈</translation>
    </message>
    <message>
        <source>A block takes %1, %2 registers (%3 a thread, rounded up) and %4 of shared memory. An SM has %5 registers and %6.</source>
        <translation>一个线程块占用 %1、%2 个寄存器（每线程 %3 个，已向上取整）和 %4共享内存。一个 SM 有 %5 个寄存器和 %6。</translation>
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
        <source>This launch had to be stopped, so its traffic is not counted.</source>
        <translation>这次启动被终止了，所以没有统计访存量。</translation>
    </message>
    <message>
        <source>Working it out…</source>
        <translation>正在计算…</translation>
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
        <translation>第 %2 行的%1</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>This call covers %1 bytes, but %2 has only %3 from there on.</source>
        <translation>这次调用涉及 %1 字节，而 %2 从该位置起只有 %3 字节。</translation>
    </message>
    <message>
        <source>A row of this call has %1 bytes, more than the pitch of %2 given for %3.</source>
        <translation>这次调用每行有 %1 字节，超过了为 %3 给出的行距 %2。</translation>
    </message>
    <message>
        <source>This call needs device memory where it was given the host&apos;s.</source>
        <translation>这次调用需要显存，得到的却是主机内存。</translation>
    </message>
    <message>
        <source>By its direction, this copy takes %1 for host memory, but that is on the device. The destination comes first, and then the source.</source>
        <translation>按拷贝方向，%1 被当作主机内存，但它在设备上。目标在前，源在后。</translation>
    </message>
    <message>
        <source>This call uses %1, which was freed at line %2.</source>
        <translation>这次调用使用了 %1，而它已在第 %2 行释放。</translation>
    </message>
    <message>
        <source>The symbol of this copy is no __device__ or __constant__ variable. Give the variable itself, without &amp; or quotes.</source>
        <translation>这次拷贝的符号不是 __device__ 或 __constant__ 变量。请直接给出变量，不要加 &amp; 或引号。</translation>
    </message>
    <message>
        <source>This call was given a null pointer.</source>
        <translation>这次调用得到的是空指针。</translation>
    </message>
    <message>
        <source>The host has no memory of this size at address 0x%1.</source>
        <translation>主机在地址 0x%1 处没有这么大的内存。</translation>
    </message>
    <message>
        <source>This frees %1, which was already freed at line %2.</source>
        <translation>这里释放了 %1，而它已在第 %2 行释放过。</translation>
    </message>
    <message>
        <source>This pointer lies %1 into %2. Only an allocation&apos;s start can be freed.</source>
        <translation>这个指针位于 %2 内部 %1处。只能释放一次分配的起始地址。</translation>
    </message>
    <message>
        <source>This pointer did not come from CUDA. What malloc gives goes to free, and what new gives to delete.</source>
        <translation>这个指针不是 CUDA 分配的。malloc 得到的用 free 释放，new 得到的用 delete 释放。</translation>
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
        <source>%1 follows a pointer to host memory that it found in its data. Copying a struct does not copy what it points to.</source>
        <translation>%1 使用了数据中一个指向主机内存的指针。拷贝结构体并不会拷贝它指向的内容。</translation>
    </message>
    <message>
        <source>%1 was given host memory for %2, which a kernel cannot reach. Give it memory from cudaMalloc, and copy the data there.</source>
        <translation>传给 %1 的 %2 是主机内存，核函数无法访问。请用 cudaMalloc 分配显存，并把数据拷贝过去。</translation>
    </message>
    <message>
        <source>The program crashed, because host code touched %1, which was freed at line %2.</source>
        <translation>程序崩溃了，因为主机代码访问了 %1，而它已在第 %2 行释放。</translation>
    </message>
    <message>
        <source>The program crashed, because host code touched %1. The host reaches device memory only through cudaMemcpy.</source>
        <translation>程序崩溃了，因为主机代码访问了 %1。主机只能通过 cudaMemcpy 访问显存。</translation>
    </message>
    <message>
        <source>The program crashed in host code, on a bad address or with its stack full (SIGSEGV).</source>
        <translation>程序在主机代码中崩溃：地址无效或栈已满（SIGSEGV）。</translation>
    </message>
    <message>
        <source>The program aborted in host code, as on a failed assert or an uncaught exception (SIGABRT).</source>
        <translation>程序在主机代码中中止，例如断言失败或异常未被捕获（SIGABRT）。</translation>
    </message>
    <message>
        <source>The program crashed in host code, as on a division by zero (SIGFPE).</source>
        <translation>程序在主机代码中崩溃，例如除以零（SIGFPE）。</translation>
    </message>
    <message>
        <source>The program was ended by signal %1.</source>
        <translation>程序被信号 %1 终止。</translation>
    </message>
    <message>
        <source>This copies from %1, where nothing had been written.</source>
        <translation>这里从 %1 拷贝，而它从未被写入。</translation>
    </message>
    <message>
        <source>No %1 is called for %2 (%3). The driver frees it at exit, so this matters where code allocates in a loop or keeps running.</source>
        <translation>没有对 %2（%3）调用 %1。驱动会在退出时释放它，所以只有在循环中分配或程序长期运行时才要紧。</translation>
    </message>
    <message>
        <source>The program ends without waiting for %1.</source>
        <translation>程序没有等待 %1 就结束了。</translation>
    </message>
    <message>
        <source>What a kernel prints appears only at the next wait, so its text is lost.</source>
        <translation>核函数打印的内容要到下一次等待时才出现，所以这些文字丢失了。</translation>
    </message>
    <message>
        <source>A launch returns at once, so the kernel may not have run, and its errors go unseen.</source>
        <translation>启动调用会立即返回，所以核函数可能没有运行，它的错误也不会被发现。</translation>
    </message>
    <message>
        <source>Call cudaDeviceSynchronize() after it.</source>
        <translation>请在它之后调用 cudaDeviceSynchronize()。</translation>
    </message>
    <message>
        <source>Nothing was changed.</source>
        <translation>没有任何内容被改变。</translation>
    </message>
    <message>
        <source>The program was stopped before it had ended.</source>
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
        <source>Unset device memory</source>
        <translation>未初始化的显存</translation>
    </message>
    <message>
        <source>Bad free</source>
        <translation>错误的释放</translation>
    </message>
    <message>
        <source>This line does so %1 times.</source>
        <translation>这一行出现了 %1 次。</translation>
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
        <source>The times that the program measured are those of checking its kernels, not a card&apos;s.</source>
        <translation>程序测得的时间是检查核函数所用的时间，不是显卡的时间。</translation>
    </message>
    <message>
        <source>The program printed more than %1, so some of that is missing.</source>
        <translation>程序的输出超过了 %1，所以有一部分缺失。</translation>
    </message>
    <message>
        <source>The pointer %1 leads to no device memory.</source>
        <translation>指针 %1 不指向任何显存。</translation>
    </message>
    <message>
        <source>The pointer %1 leads to %2, counting from the start of the allocation.</source>
        <translation>指针 %1 指向 %2，从分配的起点算起。</translation>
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
        <translation>第 %1 行的复制</translation>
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
        <source>On a card, %1 may still be writing there.</source>
        <translation>在显卡上，%1可能还在写入那里。</translation>
    </message>
    <message>
        <source>On a card, %1 may still be reading there.</source>
        <translation>在显卡上，%1可能还在读取那里。</translation>
    </message>
    <message>
        <source>The two are in different streams, and nothing orders them. Use one stream, or let this one wait with cudaStreamWaitEvent().</source>
        <translation>两者在不同的流中，没有任何东西规定它们的先后。请使用同一个流，或用 cudaStreamWaitEvent() 让这个流等待。</translation>
    </message>
    <message>
        <source>That call only queues its work, and returns at once. Wait for it first, as with cudaDeviceSynchronize().</source>
        <translation>那次调用只是把工作放入队列，随即返回。请先等它完成，例如调用 cudaDeviceSynchronize()。</translation>
    </message>
    <message>
        <source>Two streams race</source>
        <translation>两个流之间有竞争</translation>
    </message>
    <message>
        <source>The host did not wait</source>
        <translation>主机没有等待</translation>
    </message>
</context>
<context>
    <name>ProgramReport</name>
    <message>
        <source>Line %1 launches %2</source>
        <translation>第 %1 行启动 %2</translation>
    </message>
    <message>
        <source>%1 more from this line went alike.</source>
        <translation>这一行另有 %1 次启动，情况相同。</translation>
    </message>
    <message>
        <source>No findings on the host side.</source>
        <translation>主机一侧没有发现问题。</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>no picture can hold this buffer; save it as .npy</source>
        <translation>这个缓冲区无法存成图像，请保存为 .npy</translation>
    </message>
    <message>
        <source>its text breaks off at byte %1</source>
        <translation>文本在第 %1 字节处中断</translation>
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
        <source>Keep the open shape on a second canvas, and then choose another</source>
        <translation>把当前形状留在第二块画布上，再选择另一种</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Drop all but the pinned shapes</source>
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
        <source>Each shape that you try is listed here. A sweep tries all the sensible ones.</source>
        <translation>你试过的每种形状都会列在这里。扫描会尝试所有合理的形状。</translation>
    </message>
    <message>
        <source>There are no times without a card, so these are ranked by their traffic.</source>
        <translation>没有显卡就没有耗时，所以按访存量排序。</translation>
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
        <source>The toolkit cannot assemble this kernel for that architecture.</source>
        <translation>工具包无法针对该架构汇编这个核函数。</translation>
    </message>
    <message>
        <source>With %1 registers, each thread&apos;s code spills %2 to local memory, and loads %3 back.</source>
        <translation>只有 %1 个寄存器时，每个线程的代码向局部内存溢出 %2，再读回 %3。</translation>
    </message>
    <message>
        <source>Nothing spills, and no cap is below this kernel&apos;s %1 registers. Try the example “48 values in registers”.</source>
        <translation>没有溢出，也没有低于这个核函数所用 %1 个寄存器的上限可选。试试示例“寄存器里的 48 个值”。</translation>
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
        <source>This folder has been gone through already.</source>
        <translation>这个文件夹已经处理过了。</translation>
    </message>
    <message>
        <source>It holds only what macOS notes about another file.</source>
        <translation>它只含有 macOS 为另一个文件记下的信息。</translation>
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
        <source>It holds no kernel.</source>
        <translation>它不含核函数。</translation>
    </message>
    <message>
        <source>It holds no files.</source>
        <translation>它不含任何文件。</translation>
    </message>
    <message>
        <source>zip files are opened at most %1 deep</source>
        <translation>zip 文件最多打开 %1 层</translation>
    </message>
    <message>
        <source>the rest of it is past the limit of %1 files and %2 MiB for a zip file</source>
        <translation>其余部分超过了每个 zip 文件 %1 个文件、%2 MiB 的上限</translation>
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
        <source>No thread touched %1.</source>
        <translation>没有线程访问 %1。</translation>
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
        <source>Occupancy %1 on compute capability %2, with %3 registers a thread</source>
        <translation>在计算能力 %2 上占用率为 %1，每线程 %3 个寄存器</translation>
    </message>
    <message>
        <source>This rests on a guessed size.</source>
        <translation>这基于猜测的尺寸。</translation>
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
        <source>The formula is wrapped in a kernel that ends with: %1</source>
        <translation>公式被包装进一个核函数，其结尾是：%1</translation>
    </message>
    <message>
        <source>This is form %1 of %2; choose another with --form.</source>
        <translation>这是 %2 种写法中的第 %1 种；可用 --form 选择其他写法。</translation>
    </message>
    <message>
        <source>Variables are given for %1 threads only.</source>
        <translation>只给出 %1 个线程的变量。</translation>
    </message>
    <message>
        <source>A replay of the code as written did not reach every access, so some have no variables.</source>
        <translation>按原样回放代码时没有到达每一次访问，所以有些访问没有变量。</translation>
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
        <source>To read it, name its encoding, as with --encoding GB18030.</source>
        <translation>要读取它，请指明它的编码，例如 --encoding GB18030。</translation>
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
        <source>With no card, there is a timeline for the preset shapes only. Click one of them.</source>
        <translation>没有显卡时，只有预设形状才有时间线。请点击其中一个。</translation>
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
        <source>This kernel needs no transfer, so all of the time is compute.</source>
        <translation>这个核函数不需要传输，全部时间都用于计算。</translation>
    </message>
    <message>
        <source>%1 is transfer: the copies take %2 times as long as the kernel.</source>
        <translation>传输占 %1：拷贝的耗时是核函数的 %2 倍。</translation>
    </message>
    <message>
        <source>%1 is transfer: the copies and the kernel take about as long.</source>
        <translation>传输占 %1：拷贝和核函数的耗时差不多。</translation>
    </message>
    <message>
        <source>Only %1 is transfer: the kernel does enough work to be worth the copies.</source>
        <translation>传输只占 %1：核函数的计算量足以抵得上拷贝。</translation>
    </message>
    <message>
        <source>Times are measured on an NVIDIA card. This launch ran on the CPU engine, and none are stored for this very source and launch.</source>
        <translation>耗时需要在 NVIDIA 显卡上测量。这次启动在 CPU 引擎上运行，而这份源码和启动配置没有已存的耗时。</translation>
    </message>
    <message>
        <source>A launch with an error is not timed.</source>
        <translation>有错误的启动不计时。</translation>
    </message>
    <message>
        <source>A kernel that reads unset memory or splits a barrier is not timed: without checks, it could harm the card.</source>
        <translation>读取未初始化内存或栅栏不一致的核函数不计时：去掉检查后，它可能使显卡出错。</translation>
    </message>
    <message>
        <source>A kernel that prints is not timed, because printing would be most of the time.</source>
        <translation>会打印的核函数不计时，因为时间主要会花在打印上。</translation>
    </message>
    <message>
        <source>Not timed: this launch depends on variables or on pointers in memory that its program had set.</source>
        <translation>未计时：这次启动依赖于程序设置过的变量或内存中的指针。</translation>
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
        <source>Not timed: on this card and without a register cap, the kernel needs too many registers for a block this large.</source>
        <translation>未计时：在这块显卡上，如果不限制寄存器数量，核函数所需的寄存器对这么大的线程块来说太多了。</translation>
    </message>
    <message>
        <source>This card cannot run what was compiled for that compute capability, so the CPU engine ran it, and nothing was timed.</source>
        <translation>这块显卡不能运行为该计算能力编译的代码，所以由 CPU 引擎运行，没有计时。</translation>
    </message>
</context>
<context>
    <name>ToolkitOffer</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>That did not work</source>
        <translation>没有成功</translation>
    </message>
    <message>
        <source>Fetching NVIDIA&apos;s compiler, under NVIDIA&apos;s licence…</source>
        <translation>正在按 NVIDIA 的许可协议下载 NVIDIA 的编译器…</translation>
    </message>
</context>
<context>
    <name>Verdicts</name>
    <message>
        <source>The result is wrong in %1. The first is %2.</source>
        <translation>结果有 %1不对。第一个是 %2。</translation>
    </message>
    <message>
        <source>The result is right, but it moves %1 sectors of global memory, and %2 are allowed.</source>
        <translation>结果正确，但传输了 %1 个全局内存扇区，而上限是 %2 个。</translation>
    </message>
    <message>
        <source>The result is right, but it takes %1 wavefronts in shared memory, and %2 are allowed.</source>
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
        <source>With %1: %2</source>
        <translation>当 %1 时：%2</translation>
    </message>
    <message>
        <source>The result is right, but the work is not shared among the threads: one of them accesses memory %1 times, where %2 are enough.</source>
        <translation>结果正确，但工作没有分给各个线程：其中一个线程访问了 %1 次内存，而 %2 次就够了。</translation>
    </message>
    <message>
        <source>Not graded, because this machine failed, and not the answer. %1</source>
        <translation>未评判，因为出故障的是这台机器，而不是作答。%1</translation>
    </message>
    <message>
        <source>The answer includes %1, but it is judged alone, with only the exercise&apos;s own headers.</source>
        <translation>作答包含了 %1，但每份作答单独评判，只能使用练习自带的头文件。</translation>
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
        <source>This warp reaches no memory.</source>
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
        <source>It reaches neither global nor shared memory.</source>
        <translation>它既没有访问全局内存，也没有访问共享内存。</translation>
    </message>
    <message>
        <source>Only the optimised build&apos;s traffic is counted.</source>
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
        <source>gridlens supplies the usual C headers. For plain nvcc, add: #include &lt;cstdio&gt;</source>
        <translation>gridlens 已自动包含常用的 C 头文件。直接用 nvcc 时请加上：#include &lt;cstdio&gt;</translation>
    </message>
    <message>
        <source>%1 is not in the encoding %2, so some of its text looks wrong. The compiler takes its bytes as they are, which changes no result.</source>
        <translation>%1 的编码不是 %2，所以部分文字显示不正常。编译器按原样读取它的字节，结果不受影响。</translation>
    </message>
    <message>
        <source>The file for %1 holds numbers of a higher precision than %2, so they were rounded.</source>
        <translation>%1 的文件中的数比 %2 精度更高，所以做了舍入。</translation>
    </message>
</context>
<context>
    <name>Window</name>
    <message>
        <source>A lesson or an exercise brings its own launches, so the launch options are not used.</source>
        <translation>课程或练习自带启动配置，因此不使用这些启动选项。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::Activity</name>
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
        <source>Running the kernel… The picture is still the last run&apos;s.</source>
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
        <source>This kernel takes none.</source>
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
        <source>Follows %1 until you type a value</source>
        <translation>跟随 %1，直到你输入一个值</translation>
    </message>
    <message>
        <source>guessed</source>
        <translation>猜测</translation>
    </message>
    <message>
        <source>follows</source>
        <translation>跟随</translation>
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
    <name>gridlens::ui::CourseMenu</name>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Ten minutes: a first kernel</source>
        <translation>十分钟：第一个核函数</translation>
    </message>
    <message>
        <source>Ten minutes: the programming model</source>
        <translation>十分钟：编程模型</translation>
    </message>
    <message>
        <source>Ten minutes: memory and checking</source>
        <translation>十分钟：内存与检查</translation>
    </message>
    <message>
        <source>Exercises</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>Make your own</source>
        <translation>自己编写</translation>
    </message>
    <message>
        <source>Add this view to a lesson…</source>
        <translation>把当前视图加入课程…</translation>
    </message>
    <message>
        <source>Make an exercise of this kernel…</source>
        <translation>用这个核函数出一道练习…</translation>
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
        <source>%1, changed: the numbers follow, but the words may not</source>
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
        <source>Hint %1: %2</source>
        <translation>提示 %1：%2</translation>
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
</context>
<context>
    <name>gridlens::ui::EngineBadge</name>
    <message>
        <source>CPU engine · the card cannot be used</source>
        <translation>CPU 引擎 · 显卡不可用</translation>
    </message>
    <message>
        <source>CPU engine · drawn from host memory</source>
        <translation>CPU 引擎 · 从主机内存绘制</translation>
    </message>
    <message>
        <source>The kernel&apos;s compiled code is interpreted on the CPU. The pictures are the same as on a card.</source>
        <translation>核函数编译后的代码在 CPU 上解释执行。图像与在显卡上得到的相同。</translation>
    </message>
    <message>
        <source>CPU engine for this launch · %1</source>
        <translation>这次启动使用 CPU 引擎 · %1</translation>
    </message>
    <message>
        <source>This launch did not go to the card, because it could hang there or does not fit its memory.</source>
        <translation>这次启动没有交给显卡，因为它可能在显卡上卡死，或显存装不下。</translation>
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
        <source>The kernel runs on the card, and its owner maps and results go from there straight to OpenGL.</source>
        <translation>核函数在显卡上运行，归属图和结果从显卡直接送到 OpenGL。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::FileCommands</name>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Kernels, scenarios, pictures and times (*.cu *.cuh *.ptx *.gridlens *.gridtimes *.png *.jpg *.jpeg);;All files (*)</source>
        <translation>核函数、场景、图像和耗时 (*.cu *.cuh *.ptx *.gridlens *.gridtimes *.png *.jpg *.jpeg);;所有文件 (*)</translation>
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
        <source>These times will be shown when gridlens runs without a card. With one, it measures its own.</source>
        <translation>没有显卡时，gridlens 会显示这些耗时；有显卡时则自己测量。</translation>
    </message>
    <message>
        <source>Save the view</source>
        <translation>保存视图</translation>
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
        <source>The whole scenario (*.gridlens);;Only the source (*.cu)</source>
        <translation>整个场景 (*.gridlens);;仅源码 (*.cu)</translation>
    </message>
    <message>
        <source>Unsaved edits</source>
        <translation>未保存的修改</translation>
    </message>
    <message>
        <source>Save your edits first?</source>
        <translation>要先保存你的修改吗？</translation>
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
    <name>gridlens::ui::HeatMap</name>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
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
        <source>Point at the picture to see the block, thread, warp and lane. Click to keep them, and double-click to light up the whole block.

Scroll to zoom, drag to move.</source>
        <translation>把鼠标指向图像，查看线程块、线程、线程束和通道。单击可以固定，双击则高亮整个线程块。

滚轮缩放，拖动平移。</translation>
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
        <source>One of those who touched it:</source>
        <translation>访问过它的线程之一：</translation>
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
        <source>This shape does not have the selected thread.</source>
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
        <source>A skipped read, by:</source>
        <translation>一次被跳过的读取，来自：</translation>
    </message>
    <message>
        <source>A skipped write, by:</source>
        <translation>一次被跳过的写入，来自：</translation>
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
        <source>It had done nothing when the launch was stopped.</source>
        <translation>启动被终止时，它还什么都没做。</translation>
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
        <source>Use the &amp;built-in picture</source>
        <translation>使用内置图像</translation>
    </message>
    <message>
        <source>Use the built-in &amp;measurements</source>
        <translation>使用内置的测量数据</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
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
        <source>The selected &amp;thread</source>
        <translation>所选线程</translation>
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
        <source>A−</source>
        <translation>A−</translation>
    </message>
    <message>
        <source>S&amp;maller type</source>
        <translation>缩小字体</translation>
    </message>
    <message>
        <source>A+</source>
        <translation>A+</translation>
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
        <source>&amp;Copy the view</source>
        <translation>复制视图</translation>
    </message>
    <message>
        <source>Save the &amp;view as a PNG…</source>
        <translation>把视图保存为 PNG…</translation>
    </message>
    <message>
        <source>Read the file in another e&amp;ncoding</source>
        <translation>用另一种编码读取文件(&amp;N)</translation>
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
        <source>… and more. “%1” gives all of it.</source>
        <translation>…还有更多。“%1”可以给出全部内容。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::Overlay</name>
    <message>
        <source>No CUDA compiler was found</source>
        <translation>没有找到 CUDA 编译器</translation>
    </message>
    <message>
        <source>The button beside the code fetches one. That needs no card, and no password.</source>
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
        <source>This cannot be drawn</source>
        <translation>无法绘制</translation>
    </message>
    <message>
        <source>Stale: this is the last kernel that compiled</source>
        <translation>已过时：这是上一个编译通过的核函数</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Running the kernel…</source>
        <translation>正在运行核函数…</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::PageTabs</name>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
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
        <source>This file has a main(). Run it to see its real launches, sizes and data in place of guesses. It needs no card, and its host code runs on this computer like any other program.</source>
        <translation>这个文件有 main()。运行它，就能看到真实的启动、尺寸和数据，而不是猜测值。不需要显卡；它的主机代码会像其他程序一样在这台电脑上运行。</translation>
    </message>
    <message>
        <source>The text has changed since this run.</source>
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
</context>
<context>
    <name>gridlens::ui::ScheduleChart</name>
    <message>
        <source>Blocks along time</source>
        <translation>线程块随时间的分布</translation>
    </message>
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
</context>
<context>
    <name>gridlens::ui::Shell</name>
    <message>
        <source>The graphics driver reset OpenGL, so the window was made anew. Your work is as you left it.</source>
        <translation>显卡驱动重置了 OpenGL，窗口已重新创建。你的工作保持原样。</translation>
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
</context>
<context>
    <name>gridlens::ui::StepList</name>
    <message>
        <source>%1, line %2: %3 %4</source>
        <translation>%1，第 %2 行：%3 %4</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::StepView</name>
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
    <name>gridlens::ui::StoryPanel</name>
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
        <source>A replay of this block alone did not reach this access, so there are no values to show.</source>
        <translation>单独回放这个线程块时没有到达这次访问，所以没有值可显示。</translation>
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
        <source>This launch ran on the CPU engine. The times were measured on a card, for this very source and launch.</source>
        <translation>这次启动在 CPU 引擎上运行。耗时是在显卡上针对同一份源码和启动配置测得的。</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::TopBar</name>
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
        <source>Block</source>
        <translation>线程块</translation>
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
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Waste</source>
        <translation>浪费</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>The bytes that are moved with an element, and not used</source>
        <translation>随元素一起传输却没有用到的字节</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Menu</source>
        <translation>菜单</translation>
    </message>
</context>
<context>
    <name>gridlens::ui::VerdictPanel</name>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Rerun on sizes that don&apos;t divide, aren&apos;t square or are smaller than a block</source>
        <translation>用不能整除、非正方形或小于一个线程块的尺寸重新运行</translation>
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
        <source>Not as the reference</source>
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
        <source>With a serial function or a second kernel: add one to the text</source>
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
        <source>Relative for floats above 1, and otherwise a plain distance:</source>
        <translation>对大于 1 的浮点数是相对误差，其余是绝对误差：</translation>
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
        <source>Variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Colour by a variable</source>
        <translation>按变量着色</translation>
    </message>
    <message>
        <source>Colour by %1</source>
        <translation>按 %1 着色</translation>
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
</context>
<context>
    <name>gridlens::ui::WarpDiagram</name>
    <message>
        <source>Lanes and memory</source>
        <translation>通道与内存</translation>
    </message>
    <message>
        <source>Click a lane to select its thread</source>
        <translation>点击一个通道来选中它的线程</translation>
    </message>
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
        <source>Bytes moved for nothing</source>
        <translation>白白传输的字节</translation>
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
