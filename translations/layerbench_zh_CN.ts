<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en_US">
<context>
    <name>Actions</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation>Ctrl+Shift+O</translation>
    </message>
    <message>
        <source>Open Folder as &amp;History…</source>
        <translation>以历史方式打开文件夹(&amp;H)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+H</source>
        <translation>Ctrl+Shift+H</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Close Report</source>
        <translation>关闭报告(&amp;C)</translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation>Ctrl+W</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>Export Art&amp;ifacts…</source>
        <translation>导出产物(&amp;I)…</translation>
    </message>
    <message>
        <source>Open S&amp;uite…</source>
        <translation>打开套件(&amp;U)…</translation>
    </message>
    <message>
        <source>Save Se&amp;lection as Suite…</source>
        <translation>将所选内容保存为套件(&amp;L)…</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>设置(&amp;T)…</translation>
    </message>
    <message>
        <source>Ctrl+,</source>
        <translation>Ctrl+,</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Ctrl+.</source>
        <translation>Ctrl+.</translation>
    </message>
    <message>
        <source>R&amp;esume</source>
        <translation>继续运行(&amp;E)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+R</source>
        <translation>Ctrl+Shift+R</translation>
    </message>
    <message>
        <source>Re&amp;try Failed Results</source>
        <translation>重试失败的结果(&amp;T)</translation>
    </message>
    <message>
        <source>Measure &amp;Undecided Cases More</source>
        <translation>追加测量未定用例(&amp;U)</translation>
    </message>
    <message>
        <source>Ctrl+M</source>
        <translation>Ctrl+M</translation>
    </message>
    <message>
        <source>&amp;Measure Selected Cases More</source>
        <translation>追加测量所选用例(&amp;M)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+M</source>
        <translation>Ctrl+Shift+M</translation>
    </message>
    <message>
        <source>Race Selected Cases as &amp;Variants</source>
        <translation>将所选用例作为变体对比(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Add Case…</source>
        <translation>添加用例(&amp;A)…</translation>
    </message>
    <message>
        <source>Add M&amp;odel…</source>
        <translation>添加模型(&amp;O)…</translation>
    </message>
    <message>
        <source>Add &amp;Function…</source>
        <translation>添加函数(&amp;F)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+N</source>
        <translation>Ctrl+Shift+N</translation>
    </message>
    <message>
        <source>&amp;Look for Backends Again</source>
        <translation>重新查找后端(&amp;L)</translation>
    </message>
    <message>
        <source>Check the &amp;GPU…</source>
        <translation>检查 GPU(&amp;G)…</translation>
    </message>
    <message>
        <source>&amp;Copy Command to Repeat</source>
        <translation>复制复现命令(&amp;C)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+C</source>
        <translation>Ctrl+Shift+C</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>R&amp;esults</source>
        <translation>结果(&amp;E)</translation>
    </message>
    <message>
        <source>Ctrl+1</source>
        <translation>Ctrl+1</translation>
    </message>
    <message>
        <source>C&amp;ompare</source>
        <translation>对比(&amp;O)</translation>
    </message>
    <message>
        <source>Ctrl+2</source>
        <translation>Ctrl+2</translation>
    </message>
    <message>
        <source>Co&amp;verage</source>
        <translation>覆盖情况(&amp;V)</translation>
    </message>
    <message>
        <source>Ctrl+3</source>
        <translation>Ctrl+3</translation>
    </message>
    <message>
        <source>&amp;Breakdown</source>
        <translation>耗时分解(&amp;B)</translation>
    </message>
    <message>
        <source>Ctrl+4</source>
        <translation>Ctrl+4</translation>
    </message>
    <message>
        <source>&amp;History</source>
        <translation>历史(&amp;H)</translation>
    </message>
    <message>
        <source>Ctrl+5</source>
        <translation>Ctrl+5</translation>
    </message>
    <message>
        <source>&amp;Filter Results</source>
        <translation>筛选结果(&amp;F)</translation>
    </message>
    <message>
        <source>Show Only This &amp;Case</source>
        <translation>仅显示此用例(&amp;C)</translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation>Ctrl+I</translation>
    </message>
    <message>
        <source>Show &amp;All</source>
        <translation>全部显示(&amp;A)</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>A Row &amp;per Result</source>
        <translation>每个结果一行(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Details</source>
        <translation>详情(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Side Panel</source>
        <translation>侧边栏(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;How It Measures</source>
        <translation>测量原理(&amp;H)</translation>
    </message>
    <message>
        <source>Open &amp;Example Reports</source>
        <translation>打开示例报告(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;About LayerBench</source>
        <translation>关于 LayerBench(&amp;A)</translation>
    </message>
    <message>
        <source>Quick</source>
        <translation>快速</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Thorough</source>
        <translation>充分</translation>
    </message>
    <message numerus="yes">
        <source>%n round(s)</source>
        <translation>
            <numerusform>%n 轮</numerusform>
        </translation>
    </message>
    <message>
        <source>&amp;Effort</source>
        <translation>测量强度(&amp;E)</translation>
    </message>
    <message>
        <source>On</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>工具栏</translation>
    </message>
</context>
<context>
    <name>Advice</name>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>%1 of the time (%2) goes to converting layouts and types between nodes.</source>
        <translation>%1 的时间（%2）用于在节点之间转换布局和类型。</translation>
    </message>
    <message>
        <source>%1 of the time (%2) goes to nodes that only quantise or dequantise.</source>
        <translation>%1 的时间（%2）用于只做量化或反量化的节点。</translation>
    </message>
    <message>
        <source>%1 of the time goes to the library&apos;s slow reference kernels, most of all in %2 (%3).</source>
        <translation>%1 的时间用于库中缓慢的参考内核，主要在 %2（%3）。</translation>
    </message>
    <message>
        <source>%1 takes %2 of the time, and reaches only %3 of this machine&apos;s peak.</source>
        <translation>%1 占用 %2 的时间，却只达到本机峰值的 %3。</translation>
    </message>
    <message>
        <source>%1 of the time goes to nodes that are bound by memory, such as %2 at %3 GB/s, so only fewer bytes can make them faster.</source>
        <translation>%1 的时间用于受内存限制的节点，例如 %2（%3 GB/s），只有减少字节数才能使其更快。</translation>
    </message>
    <message>
        <source>More threads do not help: it takes %1× as long on %2 as on %3.</source>
        <translation>增加线程没有帮助：%2 个线程的耗时是 %3 个线程的 %1×。</translation>
    </message>
    <message>
        <source>This processor has no instructions for products in %1, which takes %2× as long as f32 here.</source>
        <translation>此处理器没有 %1 的乘法指令，其耗时在这里是 f32 的 %2×。</translation>
    </message>
</context>
<context>
    <name>Arguments</name>
    <message>
        <source>Unknown argument &apos;%1&apos;.</source>
        <translation>未知参数“%1”。</translation>
    </message>
    <message>
        <source>The value %1 follows a named argument, so it needs a name too.</source>
        <translation>值 %1 位于关键字参数之后，因此也必须写明参数名。</translation>
    </message>
    <message>
        <source>There are too many arguments.</source>
        <translation>参数过多。</translation>
    </message>
    <message>
        <source>The value %1 needs a name: no more than %2 can be given by position.</source>
        <translation>值 %1 需要写明参数名：位置参数最多只能有 %2 个。</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is given twice.</source>
        <translation>参数“%1”重复指定。</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is required.</source>
        <translation>缺少必需的参数“%1”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is negative (%2), but must be at least %3.</source>
        <translation>“%1”为负数（%2），但不得小于 %3。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be a whole number from %2 to %3, not %4.</source>
        <translation>“%1”必须是 %2 到 %3 的整数，不能是 %4。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be an axis of the input, from %2 to %3, not %4.</source>
        <translation>“%1”必须是输入的某个轴（%2 到 %3），不能是 %4。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be one number or a tuple of %2, not %3.</source>
        <translation>“%1”必须是一个数或含 %2 个数的元组，不能是 %3。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be one number, or %2 numbers or pairs, not %3.</source>
        <translation>“%1”必须是一个数，或 %2 个数或数对，不能是 %3。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be True or False, not %2.</source>
        <translation>“%1”必须是 True 或 False，不能是 %2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be a number from %2 to %3, not %4.</source>
        <translation>“%1”必须是 %2 到 %3 的数，不能是 %4。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be &apos;%2&apos;.</source>
        <translation>“%1”不能是“%2”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is supported only for neighbouring axes, not for %2.</source>
        <translation>“%1”仅支持相邻的轴，不支持 %2。</translation>
    </message>
    <message>
        <source>Leave out dtype=%1, and choose the data type for the run instead: with --dtypes, or in the window.</source>
        <translation>请去掉 dtype=%1，改为给本次运行选择数据类型：用 --dtypes，或在窗口中选择。</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is supported only as %2, not as %3.</source>
        <translation>参数“%1”仅支持取 %2，不支持 %3。</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is not supported. Leave it out.</source>
        <translation>不支持参数“%1”，请将其去掉。</translation>
    </message>
</context>
<context>
    <name>Artifacts</name>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Total size: about %1 in %2 files. Collisions: %3.</source>
        <translation>总大小：约 %1，共 %2 个文件。冲突：%3 处。</translation>
    </message>
    <message>
        <source>The artifacts are in %1</source>
        <translation>产物位于 %1</translation>
    </message>
    <message>
        <source>By default TEST_UNDECLARED_OUTPUTS_DIR, else TEST_TMPDIR, else a new private folder under the system&apos;s temporary one.</source>
        <translation>默认为 TEST_UNDECLARED_OUTPUTS_DIR，其次为 TEST_TMPDIR，否则在系统临时文件夹下新建私有文件夹。</translation>
    </message>
    <message>
        <source>List the paths, their total size and any collisions. Writes nothing.</source>
        <translation>列出路径、总大小和冲突。不写入任何内容。</translation>
    </message>
    <message>
        <source>Measures, and writes each case&apos;s tensors, results and plans to a folder.</source>
        <translation>进行测量，并将每个用例的张量、结果和执行计划写入文件夹。</translation>
    </message>
    <message>
        <source>something that is no case&apos;s artifacts</source>
        <translation>不属于任何用例产物的内容</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the place of both %2 and %3.</source>
        <translation>“%1”处存在冲突：%2 与 %3。</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>其他内容</translation>
    </message>
    <message>
        <source>&apos;%1&apos; holds its own weights, so it has no artifacts. To repeat the run elsewhere, copy that file.</source>
        <translation>“%1”自带权重，因此没有工件。要在别处重复这次运行，请复制该文件。</translation>
    </message>
    <message>
        <source>It is no folder.</source>
        <translation>它不是文件夹。</translation>
    </message>
    <message>
        <source>Only Keras can build %1, with weights of its own, so it has no artifacts.</source>
        <translation>只有 Keras 能构建 %1，且使用它自己的权重，因此没有产物。</translation>
    </message>
    <message>
        <source>A function makes its own inputs, so it has no artifacts.</source>
        <translation>函数自行生成输入，因此没有产物。</translation>
    </message>
    <message>
        <source>The folder cannot be made.</source>
        <translation>无法创建文件夹。</translation>
    </message>
    <message>
        <source>Nothing was written.</source>
        <translation>未写入任何内容。</translation>
    </message>
    <message>
        <source>The artifacts need %1, and %2 are free.</source>
        <translation>产物需要 %1 空间，但可用空间只有 %2。</translation>
    </message>
</context>
<context>
    <name>Backends</name>
    <message>
        <source>The worker &apos;%1&apos; is no program that can be run.</source>
        <translation>工作进程“%1”不是可运行的程序。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither a build of ONNX Runtime nor a folder that holds %2.</source>
        <translation>“%1”既不是 ONNX Runtime 的构建版本，也不是包含 %2 的文件夹。</translation>
    </message>
</context>
<context>
    <name>Batch</name>
    <message>
        <source>%1 cannot have a batch size of %2. %3</source>
        <translation>%1 的批大小不能是 %2。%3</translation>
    </message>
</context>
<context>
    <name>Breakdown</name>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>%1, forward only</source>
        <translation>%1，仅前向</translation>
    </message>
    <message>
        <source>Sum of the layers, each timed alone</source>
        <translation>各层单独计时之和</translation>
    </message>
    <message>
        <source>The costliest layer is %1 (%2), with %3% of the layers&apos; time on %4.</source>
        <translation>最耗时的层是 %1（%2），在 %4 上占各层总耗时的 %3%。</translation>
    </message>
    <message>
        <source>The costliest layers are %1 (%2), with %3% of the layers&apos; time on %4.</source>
        <translation>最耗时的几层是 %1（%2），在 %4 上占各层总耗时的 %3%。</translation>
    </message>
    <message>
        <source>Kinds of layer without a time: %1.</source>
        <translation>没有计时的层种类：%1。</translation>
    </message>
    <message>
        <source>The whole model</source>
        <translation>整个模型</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>%1 missing</source>
        <translation>缺 %1 项</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
</context>
<context>
    <name>CaseText</name>
    <message>
        <source>Expected only one layer, and then &apos;@&apos; and the input&apos;s shape,</source>
        <translation>此处应只有一个层，其后是 &apos;@&apos; 和输入的形状</translation>
    </message>
    <message>
        <source>Expected the name of a layer</source>
        <translation>应为层名称</translation>
    </message>
    <message>
        <source>Expected the name of an optimizer</source>
        <translation>应为优化器名称</translation>
    </message>
    <message>
        <source>Expected &apos;@&apos; and the input&apos;s shape</source>
        <translation>应为“@”和输入形状</translation>
    </message>
    <message>
        <source>Expected &apos;x&apos;, &apos;,&apos; or the end of the case</source>
        <translation>应为“x”、“,”或用例结尾</translation>
    </message>
    <message>
        <source>%1, but the text ends.</source>
        <translation>文本意外结束：%1。</translation>
    </message>
    <message>
        <source>%1 at &apos;%2&apos;.</source>
        <translation>“%2”处有误：%1。</translation>
    </message>
    <message>
        <source>Expected &apos;,&apos; or &apos;%1&apos;</source>
        <translation>应为“,”或“%1”</translation>
    </message>
    <message>
        <source>%1 %2 %3 is no finite number.</source>
        <translation>%1 %2 %3 不是有限的数。</translation>
    </message>
    <message>
        <source>The brackets nest too deeply</source>
        <translation>括号嵌套过深</translation>
    </message>
    <message>
        <source>Case text is never evaluated. Name an op, as in Lambda(square).</source>
        <translation>用例文本不会被求值。请写出算子名称，如 Lambda(square)。</translation>
    </message>
    <message>
        <source>Expected a closing quote</source>
        <translation>应为右引号</translation>
    </message>
    <message>
        <source>Expected a value</source>
        <translation>应为一个值</translation>
    </message>
    <message>
        <source>The size is too large</source>
        <translation>尺寸过大</translation>
    </message>
    <message>
        <source>Expected a size in place of None, such as the batch size.</source>
        <translation>请将 None 换成具体尺寸，如批大小。</translation>
    </message>
    <message>
        <source>Expected a size (as in 8x56x56x64)</source>
        <translation>应为尺寸（如 8x56x56x64）</translation>
    </message>
    <message>
        <source>The size %1 is negative: sizes must be at least 1.</source>
        <translation>尺寸 %1 为负数：尺寸不得小于 1。</translation>
    </message>
    <message>
        <source>A size is 0: sizes must be at least 1.</source>
        <translation>有尺寸为 0：尺寸不得小于 1。</translation>
    </message>
    <message>
        <source>The case is longer than %1 characters.</source>
        <translation>用例长度超过 %1 个字符。</translation>
    </message>
</context>
<context>
    <name>Catalog</name>
    <message>
        <source>%1 to %2</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>The input&apos;s shape is missing. It follows &apos;@&apos;, as in %1.</source>
        <translation>缺少输入形状。形状写在“@”之后，如 %1。</translation>
    </message>
    <message>
        <source>The number of inputs must be %1, not %2. An example: %3.</source>
        <translation>输入个数必须为 %1，不能是 %2。示例：%3。</translation>
    </message>
    <message>
        <source>An input needs %1 axes, batch included, but &apos;%2&apos; has %3. An example: %4.</source>
        <translation>输入需要 %1 个轴（含批次轴），但“%2”有 %3 个。示例：%4。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; holds %2, not %3. Its layers, its dropout or what is frozen differ, so it does other work.</source>
        <translation>“%1”中是 %2，而不是 %3。二者的层、Dropout 或冻结的部分不同，所做的计算也就不同。</translation>
    </message>
    <message>
        <source>%1 is a model from a file. Name that file with --model, or open it in the window.</source>
        <translation>%1 是来自文件的模型。请用 --model 指定该文件，或在窗口中打开它。</translation>
    </message>
    <message>
        <source>Unknown optimizer &apos;%1&apos;.</source>
        <translation>未知优化器“%1”。</translation>
    </message>
    <message>
        <source>Unknown layer &apos;%1&apos;.</source>
        <translation>未知层“%1”。</translation>
    </message>
    <message>
        <source>A &apos;max_value&apos; below the &apos;threshold&apos; is not supported.</source>
        <translation>不支持“max_value”小于“threshold”。</translation>
    </message>
    <message>
        <source>&apos;shared_axes&apos; must be from 1 to %1, not %2.</source>
        <translation>“shared_axes”必须在 1 到 %1 之间，不能是 %2。</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>激活</translation>
    </message>
    <message>
        <source>&apos;num_key_value_heads&apos; (%1) must divide &apos;num_query_heads&apos; (%2).</source>
        <translation>“num_key_value_heads”（%1）必须能整除“num_query_heads”（%2）。</translation>
    </message>
    <message>
        <source>As in a Keras model, query and value must have as many features, not %1 and %2.</source>
        <translation>与 Keras 模型中一样，query 和 value 的特征数必须相同，而现在分别为 %1 和 %2。</translation>
    </message>
    <message>
        <source>&apos;use_causal_mask&apos; is supported only with score_mode=dot.</source>
        <translation>仅在 score_mode=dot 时支持“use_causal_mask”。</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Augmentation</source>
        <translation>数据增强</translation>
    </message>
    <message>
        <source>&apos;glu&apos; needs an even number of features, not %1.</source>
        <translation>“glu”要求特征数为偶数，不能是 %1。</translation>
    </message>
    <message>
        <source>&apos;groups&apos; (%1) must divide both the input&apos;s channels (%2) and &apos;filters&apos; (%3).</source>
        <translation>“groups”（%1）必须能同时整除输入通道数（%2）和“filters”（%3）。</translation>
    </message>
    <message>
        <source>As in Keras, &apos;output_padding&apos; must be less than &apos;strides&apos;.</source>
        <translation>与 Keras 一样，“output_padding”必须小于“strides”。</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核心</translation>
    </message>
    <message>
        <source>&apos;equation&apos; must be like abc,cd-&gt;abd or ...a,ab-&gt;...b, with no letter twice in a term, not %1.</source>
        <translation>“equation”必须形如 abc,cd-&gt;abd 或 ...a,ab-&gt;...b，且同一项中字母不得重复，不能是 %1。</translation>
    </message>
    <message>
        <source>Nothing gives the size of &apos;%1&apos; in the equation.</source>
        <translation>无法确定方程中“%1”的尺寸。</translation>
    </message>
    <message>
        <source>The equation %1 does not fit an input of rank %2.</source>
        <translation>方程 %1 不适用于有 %2 个轴的输入。</translation>
    </message>
    <message>
        <source>The number of sizes in &apos;output_shape&apos; must be %1, not %2.</source>
        <translation>“output_shape”需要 %1 个尺寸，而不是 %2 个。</translation>
    </message>
    <message>
        <source>&apos;output_shape&apos; needs a number for &apos;%1&apos;, which is an axis of the kernel.</source>
        <translation>“%1”是权重核的一个轴，“output_shape”必须为它给出数值。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2 in the input, but %3 in the output.</source>
        <translation>“%1”在输入中为 %2，在输出中却为 %3。</translation>
    </message>
    <message>
        <source>&apos;bias_axes&apos; must be letters of the equation&apos;s output, not %1.</source>
        <translation>“bias_axes”必须是方程输出中的字母，不能是 %1。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; over the batch is not supported.</source>
        <translation>不支持沿批次轴做“%1”。</translation>
    </message>
    <message>
        <source>The inputs must have one batch size, not %1 and %2.</source>
        <translation>各输入的批大小必须相同，而现在分别为 %1 和 %2。</translation>
    </message>
    <message>
        <source>&apos;axes&apos; must name an axis of %1 other than the batch, not %2.</source>
        <translation>“axes”必须指定 %1 中批次轴以外的轴，不能是 %2。</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>As in Keras, &apos;axis&apos; must include the last axis.</source>
        <translation>与 Keras 一样，“axis”必须包含最后一个轴。</translation>
    </message>
    <message>
        <source>&apos;axis&apos; cannot be that of the batch.</source>
        <translation>“axis”不能是批次轴。</translation>
    </message>
    <message>
        <source>&apos;groups&apos; (%1) must divide the input&apos;s channels (%2).</source>
        <translation>“groups”（%1）必须能整除输入通道数（%2）。</translation>
    </message>
    <message>
        <source>Normalization</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>&apos;padding&apos; must be less than &apos;pool_size&apos;.</source>
        <translation>&apos;padding&apos; 必须小于 &apos;pool_size&apos;。</translation>
    </message>
    <message>
        <source>Pooling</source>
        <translation>池化</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has %2 numbers, but the number of channels is %3.</source>
        <translation>“%1”有 %2 个数，但通道数为 %3。</translation>
    </message>
    <message>
        <source>As in Keras, &apos;mean&apos; and &apos;variance&apos; come together.</source>
        <translation>与 Keras 一样，“mean”和“variance”必须同时给出。</translation>
    </message>
    <message>
        <source>&apos;axis&apos; is supported only as the last axis.</source>
        <translation>“axis”仅支持最后一个轴。</translation>
    </message>
    <message>
        <source>Preprocessing</source>
        <translation>预处理</translation>
    </message>
    <message>
        <source>Unknown cell &apos;%1&apos;.</source>
        <translation>未知循环单元“%1”。</translation>
    </message>
    <message>
        <source>&apos;layer&apos; must be a recurrent layer such as LSTM, not %1.</source>
        <translation>“layer”必须是 LSTM 等循环层，不能是 %1。</translation>
    </message>
    <message>
        <source>&apos;go_backwards&apos; is not supported in a layer that runs both ways.</source>
        <translation>双向运行的层不支持“go_backwards”。</translation>
    </message>
    <message>
        <source>Recurrent</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>&apos;noise_shape&apos; must have 1, None or the input&apos;s own size for each axis of %1, but is %2.</source>
        <translation>对于 %1 的每个轴，“noise_shape”必须取 1、None 或输入自身的尺寸，但实际为 %2。</translation>
    </message>
    <message>
        <source>Regularization</source>
        <translation>正则化</translation>
    </message>
    <message>
        <source>&apos;target_shape&apos; must fit an example&apos;s size of %1, with at most one -1, but is %2.</source>
        <translation>“target_shape”必须恰好容纳单个样本的 %1 个元素，且最多含一个 -1，但实际为 %2。</translation>
    </message>
    <message>
        <source>&apos;dims&apos; must hold each of the axes 1 to %1 once, but is %2.</source>
        <translation>“dims”必须包含轴 1 到 %1 各一次，但实际为 %2。</translation>
    </message>
    <message>
        <source>Reshaping</source>
        <translation>形状变换</translation>
    </message>
    <message>
        <source>It cannot take an input with %1 axes.</source>
        <translation>它不接受有 %1 个轴的输入。</translation>
    </message>
    <message>
        <source>&apos;activation&apos; cannot be the layer &apos;%1&apos;.</source>
        <translation>&apos;activation&apos; 不能是层 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>&apos;group_size&apos; must be 16, 32, 64, 128 or 256, not %1.</source>
        <translation>&apos;group_size&apos; 必须是 16、32、64、128 或 256，而不是 %1。</translation>
    </message>
    <message>
        <source>The dilated kernel is too large.</source>
        <translation>膨胀后的卷积核过大。</translation>
    </message>
    <message>
        <source>As in Keras, &apos;strides&apos; and &apos;dilation_rate&apos; cannot both exceed 1.</source>
        <translation>与 Keras 一样，“strides”和“dilation_rate”不能同时大于 1。</translation>
    </message>
    <message>
        <source>So that no window lies wholly on padding, &apos;padding&apos; may be at most half the window, and &apos;dilation_rate&apos; at most the input&apos;s size.</source>
        <translation>为避免窗口完全落在填充区域，“padding”不得超过窗口的一半，“dilation_rate”不得超过输入尺寸。</translation>
    </message>
    <message>
        <source>&apos;inner_iters&apos; may be at most %1.</source>
        <translation>“inner_iters”不得超过 %1。</translation>
    </message>
    <message>
        <source>The input is the total to begin with, so its shape must be 1.</source>
        <translation>输入是总和的初始值，因此形状必须为 1。</translation>
    </message>
    <message>
        <source>Tensor operations</source>
        <translation>张量运算</translation>
    </message>
    <message>
        <source>&apos;layer&apos; must be a Keras layer with one input, not %1.</source>
        <translation>“layer”必须是单输入的 Keras 层，不能是 %1。</translation>
    </message>
    <message>
        <source>This %1 is not supported inside it, since it couples the examples of a batch.</source>
        <translation>不支持在其中使用此 %1，因为它会使同一批次的样本相互影响。</translation>
    </message>
    <message>
        <source>A stack cannot hold &apos;%1&apos;.</source>
        <translation>堆叠中不能包含 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>&apos;depth&apos; may be at most %1.</source>
        <translation>&apos;depth&apos; 最大为 %1。</translation>
    </message>
    <message>
        <source>&apos;index&apos; cannot be %1.</source>
        <translation>&apos;index&apos; 不能是 %1。</translation>
    </message>
    <message>
        <source>The index does not fit an input with %1 axes.</source>
        <translation>该索引不适用于有 %1 个轴的输入。</translation>
    </message>
    <message>
        <source>The index %1 takes nothing of an axis of %2.</source>
        <translation>索引 %1 在大小为 %2 的轴上取不到任何元素。</translation>
    </message>
    <message>
        <source>Leave out training=True. The passes backward and train run a layer in training mode.</source>
        <translation>请去掉 training=True。backward 和 train 会以训练模式运行层。</translation>
    </message>
    <message>
        <source>The line declares an input of %1, and the shape after &apos;@&apos; is %2. Give only one of them.</source>
        <translation>该行声明的输入是 %1，而 &apos;@&apos; 之后的形状是 %2。请只给出其中一个。</translation>
    </message>
    <message>
        <source>nn.%1 cannot be read from a line. Return it from a function, and name that with --model FILE.py:NAME.</source>
        <translation>无法从一行文本读取 nn.%1。请在函数中返回它，并用 --model FILE.py:NAME 指定该函数。</translation>
    </message>
    <message>
        <source>The input&apos;s shape is missing. It follows &apos;@&apos;, in PyTorch&apos;s own order, as in @8x64x56x56.</source>
        <translation>缺少输入的形状。它写在 &apos;@&apos; 之后，按 PyTorch 的顺序，如 @8x64x56x56。</translation>
    </message>
    <message>
        <source>Its input needs %1 axes, batch included, but &apos;%2&apos; has %3.</source>
        <translation>其输入需要 %1 个轴（含批次），但 &apos;%2&apos; 有 %3 个。</translation>
    </message>
    <message>
        <source>The layer takes %1 features, and the input has %2.</source>
        <translation>该层需要 %1 个特征，而输入有 %2 个。</translation>
    </message>
    <message>
        <source>The layer takes %1 channels, and the input has %2. In PyTorch, the channels are the axis after the batch.</source>
        <translation>该层需要 %1 个通道，而输入有 %2 个。在 PyTorch 中，通道是批次之后的那个轴。</translation>
    </message>
    <message>
        <source>With %1, it cannot be read from a line. Return it from a function, and name that with --model FILE.py:NAME.</source>
        <translation>带有 %1 时，无法从一行文本读取它。请在函数中返回它，并用 --model FILE.py:NAME 指定该函数。</translation>
    </message>
    <message>
        <source>The layer takes an input that ends in %1, and the input is %2.</source>
        <translation>该层需要以 %1 结尾的输入，而输入是 %2。</translation>
    </message>
    <message>
        <source>&apos;num_heads&apos; (%1) must divide &apos;embed_dim&apos; (%2).</source>
        <translation>&apos;num_heads&apos;（%1）必须整除 &apos;embed_dim&apos;（%2）。</translation>
    </message>
    <message>
        <source>As in PyTorch, padding=same needs a stride of 1.</source>
        <translation>与 PyTorch 一样，padding=same 要求步幅为 1。</translation>
    </message>
    <message>
        <source>As in PyTorch, &apos;padding&apos; may be at most half of &apos;kernel_size&apos;.</source>
        <translation>与 PyTorch 一样，&apos;padding&apos; 最多为 &apos;kernel_size&apos; 的一半。</translation>
    </message>
    <message>
        <source>Is this PyTorch&apos;s %1 or Keras&apos;s %2? They read these arguments or this shape differently. Write nn.%1 or %2.</source>
        <translation>这是 PyTorch 的 %1 还是 Keras 的 %2？二者对这些参数或形状的理解不同。请写 nn.%1 或 %2。</translation>
    </message>
    <message>
        <source>A rotary embedding turns pairs of features, so a head&apos;s size (%1) must be even.</source>
        <translation>旋转位置编码成对旋转特征，因此头的大小（%1）必须是偶数。</translation>
    </message>
    <message>
        <source>&apos;num_query_heads&apos; (%1) must divide the number of features (%2), or else give &apos;head_dim&apos;.</source>
        <translation>&apos;num_query_heads&apos;（%1）必须整除特征数（%2），否则请给出 &apos;head_dim&apos;。</translation>
    </message>
    <message>
        <source>Language models</source>
        <translation>语言模型</translation>
    </message>
</context>
<context>
    <name>Chart</name>
    <message>
        <source>The report has no backend &apos;%1&apos;.</source>
        <translation>报告中没有后端“%1”。</translation>
    </message>
    <message>
        <source>Drawn against %1. --against takes: %2.</source>
        <translation>横轴为 %1。--against 可取：%2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no number that was swept.</source>
        <translation>“%1”不是被扫描的数值。</translation>
    </message>
    <message>
        <source>There is no source &apos;%1&apos;.</source>
        <translation>没有来源“%1”。</translation>
    </message>
    <message>
        <source>--rename needs OLD=NEW, not &apos;%1&apos;.</source>
        <translation>--rename 需要 OLD=NEW，而不是“%1”。</translation>
    </message>
    <message>
        <source>Nothing in the chart is called &apos;%1&apos;.</source>
        <translation>图表中没有名为“%1”的内容。</translation>
    </message>
    <message>
        <source>--%1 needs a length such as 85mm, 3.3in or 1600px, not &apos;%2&apos;.</source>
        <translation>--%1 需要 85mm、3.3in 或 1600px 这样的长度，不能是“%2”。</translation>
    </message>
    <message>
        <source>Name the chart&apos;s file with --output: a .png, .svg or .pdf.</source>
        <translation>请用 --output 指定图表文件：.png、.svg 或 .pdf。</translation>
    </message>
    <message>
        <source>%1. The swarm of a single case shows its samples.</source>
        <translation>%1。单个用例的蜂群图显示其各次采样。</translation>
    </message>
    <message>
        <source>--against applies to --kind %1.</source>
        <translation>--against 仅适用于 --kind %1。</translation>
    </message>
    <message>
        <source>A chart as .png, .svg or .pdf; a table as .csv, .md or .tex; a page with the answer, a chart, tables and the method as .html; a report as .json.</source>
        <translation>图表：.png、.svg 或 .pdf；表格：.csv、.md 或 .tex；含结论、图表、表格和方法的页面：.html；报告：.json。</translation>
    </message>
    <message>
        <source>mean, median (the default), min, max or all.</source>
        <translation>mean、median（默认）、min、max 或 all。</translation>
    </message>
    <message>
        <source>The axis: backend (a swarm&apos;s default), case (that of bars and boxes), or any other field, swept value, tag or column.</source>
        <translation>坐标轴：backend（蜂群图的默认值）、case（柱状图和箱线图的默认值），或任何其他字段、扫描值、标签或列。</translation>
    </message>
    <message>
        <source>Likewise for the colours.</source>
        <translation>同上，用于颜色。</translation>
    </message>
    <message>
        <source>A line chart&apos;s axis: a swept value such as batch, or threads. By default, the one with the most steps. A history&apos;s: date (the default) or a tag.</source>
        <translation>折线图的横轴：扫描的值（如 batch）或 threads，默认取步数最多者。历史图的横轴：date（默认）或某个标签。</translation>
    </message>
    <message>
        <source>time (the default), throughput or speedup. For language models, also tokens or memory-roof.</source>
        <translation>time（默认）、throughput 或 speedup。语言模型还可用 tokens 或 memory-roof。</translation>
    </message>
    <message>
        <source>The backend that speed-ups are over. To compare several reports, one of them.</source>
        <translation>作为加速比基线的后端。对比多份报告时，则为其中一份报告。</translation>
    </message>
    <message>
        <source>How reports are compared: auto (the default), contender or best.</source>
        <translation>报告的对比方式：auto（默认）、contender 或 best。</translation>
    </message>
    <message>
        <source>auto (the default), linear or log.</source>
        <translation>auto（默认）、linear 或 log。</translation>
    </message>
    <message>
        <source>Replaces the automatic title.</source>
        <translation>替换自动生成的标题。</translation>
    </message>
    <message>
        <source>Only the plot, its axes and its legend. The caption is printed instead.</source>
        <translation>只保留绘图区、坐标轴和图例。图注改为打印输出。</translation>
    </message>
    <message>
        <source>The title of the axis under the plot.</source>
        <translation>绘图区下方坐标轴的标题。</translation>
    </message>
    <message>
        <source>The title of the axis on its left.</source>
        <translation>绘图区左侧坐标轴的标题。</translation>
    </message>
    <message>
        <source>Gives a backend, a case or another series a new name. May be repeated.</source>
        <translation>为后端、用例或其他系列重命名。可重复使用。</translation>
    </message>
    <message>
        <source>Hatches the bars, for print without colour.</source>
        <translation>为柱条添加纹理，便于黑白打印。</translation>
    </message>
    <message>
        <source>Draws a breakdown&apos;s bars as 100% each.</source>
        <translation>将耗时分解的每个柱条画为 100%。</translation>
    </message>
    <message>
        <source>page (the default), column for a paper&apos;s column, or slide.</source>
        <translation>page（默认）、column（论文单栏）或 slide。</translation>
    </message>
    <message>
        <source>Such as 85mm, 3.3in or 1600px.</source>
        <translation>如 85mm、3.3in 或 1600px。</translation>
    </message>
    <message>
        <source>A chart grows beyond it rather than clip a label.</source>
        <translation>必要时图表会超出此高度，以免截断文字。</translation>
    </message>
    <message>
        <source>A PNG&apos;s pixels per inch.</source>
        <translation>PNG 的每英寸像素数。</translation>
    </message>
    <message>
        <source>Of the labels.</source>
        <translation>标注文字的字号。</translation>
    </message>
    <message>
        <source>Exports saved reports as a chart, a table or a page.</source>
        <translation>将已保存的报告导出为图表、表格或网页。</translation>
    </message>
</context>
<context>
    <name>Charts</name>
    <message>
        <source>Speed-up over %1</source>
        <translation>相对 %1 的加速比</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>1 logical core</source>
        <translation>1 个逻辑核心</translation>
    </message>
    <message numerus="yes">
        <source>%n logical cores</source>
        <translation>
            <numerusform>%n 个逻辑核心</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 time</source>
        <translation>耗时%1</translation>
    </message>
    <message>
        <source>Pass not stated</source>
        <translation>未注明阶段</translation>
    </message>
    <message>
        <source>The mean stands in where no median was recorded.</source>
        <translation>未记录中位数时以平均值代替。</translation>
    </message>
    <message>
        <source>The median stands in where no mean was recorded.</source>
        <translation>未记录平均值时以中位数代替。</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>%1: the clear winner by the median, within one report, data type and thread count.</source>
        <translation>%1：按中位数明确胜出者（在同一报告、数据类型和线程数之内）。</translation>
    </message>
    <message>
        <source>%1: the clear winner, by the median.</source>
        <translation>%1：按中位数明确胜出者。</translation>
    </message>
    <message>
        <source>%1 LayerBench&apos;s own code, on one side or both</source>
        <translation>%1 一方或双方为 LayerBench 自己的代码</translation>
    </message>
    <message>
        <source>%1 LayerBench&apos;s own code, not the library&apos;s</source>
        <translation>%1 LayerBench 自己的代码，并非库的代码</translation>
    </message>
    <message>
        <source>%1 (%2).</source>
        <translation>%1（%2）。</translation>
    </message>
    <message>
        <source>Unpaired, since the two could not be loaded together: %1.</source>
        <translation>因二者无法同时加载而未配对：%1。</translation>
    </message>
    <message>
        <source>Geometric means leave out what is marked %1 (%2).</source>
        <translation>几何平均不含标有 %1 的结果（%2）。</translation>
    </message>
    <message>
        <source>Geometric means leave out differing outputs, and times with no undisturbed round (%1).</source>
        <translation>几何平均不含输出不一致的结果，也不含每轮都受干扰的结果（%1）。</translation>
    </message>
    <message>
        <source>%1, layer by layer</source>
        <translation>%1，逐层分解</translation>
    </message>
    <message>
        <source>%1, against %2</source>
        <translation>%1（横轴：%2）</translation>
    </message>
    <message>
        <source>%1, by %2</source>
        <translation>%1（分组：%2）</translation>
    </message>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n 个用例</numerusform>
        </translation>
    </message>
    <message>
        <source>Not all results could be checked</source>
        <translation>部分结果未能校验</translation>
    </message>
    <message>
        <source>Lower is better</source>
        <translation>越低越好</translation>
    </message>
    <message>
        <source>Higher is better</source>
        <translation>越高越好</translation>
    </message>
    <message>
        <source>Time per example</source>
        <translation>每样本耗时</translation>
    </message>
    <message>
        <source>Time per call</source>
        <translation>每次调用耗时</translation>
    </message>
    <message>
        <source>Examples per second</source>
        <translation>每秒样本数</translation>
    </message>
    <message>
        <source>Calls per second</source>
        <translation>每秒调用次数</translation>
    </message>
    <message>
        <source>Tokens per second</source>
        <translation>每秒 token 数</translation>
    </message>
    <message>
        <source>Share of the memory roof</source>
        <translation>内存带宽上限占比</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Not drawn: %1.</source>
        <translation>未绘制：%1。</translation>
    </message>
    <message>
        <source>All series are switched off. Click one in the legend to show it.</source>
        <translation>所有系列均已隐藏。点击图例中的系列即可显示。</translation>
    </message>
    <message>
        <source>Thinned to %L1 of %L2 points; extremes are kept.</source>
        <translation>已从 %L2 个点抽稀至 %L1 个，极值均已保留。</translation>
    </message>
    <message>
        <source>Points: %1.</source>
        <translation>数据点：%1。</translation>
    </message>
    <message>
        <source>Shaded: the lead changes, with a winner on each side.</source>
        <translation>阴影：领先者在此易位，两侧各有胜者。</translation>
    </message>
    <message>
        <source>Several lines share a colour. A filter tells them apart.</source>
        <translation>多条线颜色相同，可通过筛选加以区分。</translation>
    </message>
    <message numerus="yes">
        <source>%n more crossover(s) are not marked.</source>
        <translation>
            <numerusform>另有 %n 个交叉点未标出。</numerusform>
        </translation>
    </message>
    <message>
        <source>A line needs results that differ in one number. Run a sweep, such as Dense(256)@{1..256*2}x768, or several thread counts.</source>
        <translation>折线图需要仅有一个数值不同的多个结果。请运行扫描（如 Dense(256)@{1..256*2}x768），或使用多种线程数。</translation>
    </message>
    <message>
        <source>Time relative to the start</source>
        <translation>相对于起点的耗时</translation>
    </message>
    <message>
        <source>A history needs reports that have a date, or the tag that it is drawn against.</source>
        <translation>历史图需要带有日期或横轴所用标签的报告。</translation>
    </message>
    <message>
        <source>None of the results shown has this figure yet.</source>
        <translation>当前显示的结果均尚无此指标。</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Points: one for each report. Bold lines: the level between steps.</source>
        <translation>点：每份报告一个。粗线：阶跃之间的水平。</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>%1; for many reports in their order, %2</source>
        <translation>%1；按顺序排列多份报告时用 %2</translation>
    </message>
    <message>
        <source>FLOP per second</source>
        <translation>每秒 FLOP 数</translation>
    </message>
    <message numerus="yes">
        <source>%n other result(s) lie on no line.</source>
        <translation>
            <numerusform>另有 %n 个结果不在任何折线上。</numerusform>
        </translation>
    </message>
    <message>
        <source>Bars: %1.</source>
        <translation>条形：%1。</translation>
    </message>
    <message>
        <source>All bars are relative to the baseline&apos;s median time.</source>
        <translation>所有条形均以基线的耗时中位数为参照。</translation>
    </message>
    <message>
        <source>Whiskers: 5th to 95th percentile of the samples.</source>
        <translation>须线：采样的第 5 至第 95 百分位数。</translation>
    </message>
    <message>
        <source>Boxes: quartiles of the samples, and the result&apos;s median. Whiskers: the farthest samples within 1.5 interquartile ranges. Rings: outliers.</source>
        <translation>箱体：采样的四分位数，以及结果的中位数。须线：1.5 倍四分位距内最远的采样。圆圈：离群值。</translation>
    </message>
    <message>
        <source>Each round counts the same.</source>
        <translation>各轮权重相同。</translation>
    </message>
    <message>
        <source>Filled points: results with too few samples for a box.</source>
        <translation>实心点：采样过少、无法绘制箱体的结果。</translation>
    </message>
    <message>
        <source>Figures: %1.</source>
        <translation>数字：%1。</translation>
    </message>
    <message>
        <source>No model&apos;s layers have been timed. Run a model with its breakdown.</source>
        <translation>尚未对任何模型逐层计时。请运行模型并启用耗时分解。</translation>
    </message>
    <message>
        <source>Segments: the median time of a layer alone, times its count. Nothing is fused between them, and their data stay in the caches.</source>
        <translation>分段：层单独运行的耗时中位数乘以其数量。层与层之间没有融合，且数据留在缓存中。</translation>
    </message>
    <message>
        <source>Share of the layers&apos; time (%)</source>
        <translation>占各层总耗时的比例（%）</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1; for a model&apos;s layers, %2</source>
        <translation>%1；查看模型各层用 %2</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>第 %1 次运行</translation>
    </message>
    <message>
        <source>Geometric mean</source>
        <translation>几何平均</translation>
    </message>
    <message>
        <source>%1: not stated</source>
        <translation>%1：未注明</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>The chart is too large. Choose SVG, a lower resolution or fewer results.</source>
        <translation>图表过大。请改用 SVG、降低分辨率或减少结果。</translation>
    </message>
    <message>
        <source>There are no results to draw.</source>
        <translation>没有可绘制的结果。</translation>
    </message>
    <message>
        <source>The text size must be from 4 to 72 points.</source>
        <translation>字号必须在 4 到 72 磅之间。</translation>
    </message>
    <message>
        <source>The width must be from 10 to 5000 mm, and the height at most 5000 mm.</source>
        <translation>宽度必须在 10 到 5000 mm 之间，高度不得超过 5000 mm。</translation>
    </message>
    <message>
        <source>The chart is too narrow for text of this size. Make it wider, or the text smaller.</source>
        <translation>图表过窄，容纳不下此字号的文字。请加宽图表或减小字号。</translation>
    </message>
    <message>
        <source>The resolution must be from 10 to 2400 dots per inch.</source>
        <translation>分辨率必须在每英寸 10 到 2400 点之间。</translation>
    </message>
    <message>
        <source>Swarm</source>
        <translation>蜂群图</translation>
    </message>
    <message>
        <source>Bar</source>
        <translation>条形图</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线图</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样图</translation>
    </message>
    <message>
        <source>Box</source>
        <translation>箱线图</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>耗时分解</translation>
    </message>
    <message>
        <source>No baseline</source>
        <translation>无基线</translation>
    </message>
    <message>
        <source>Only in baseline</source>
        <translation>仅基线中有</translation>
    </message>
    <message>
        <source>Best of %1</source>
        <translation>%1 的最佳结果</translation>
    </message>
    <message>
        <source>Geometric mean of all of %1: %2.</source>
        <translation>%1 全部结果的几何平均：%2。</translation>
    </message>
    <message>
        <source>Baseline results of backends that %1 lacks: %2.</source>
        <translation>%1 缺少对应后端的基线结果：%2 个。</translation>
    </message>
    <message>
        <source>Best: the fastest backend on each case, against the baseline&apos;s fastest.</source>
        <translation>最佳：每个用例上最快的后端，与基线中最快的后端对比。</translation>
    </message>
    <message>
        <source>A comparison needs two reports, or two backends in one report, with a case in common.</source>
        <translation>对比需要两份报告，或同一报告中的两个后端，且须有共同的用例。</translation>
    </message>
    <message>
        <source>Nothing to compare: no result shown has a timed counterpart in the baseline, %1.</source>
        <translation>无可对比的内容：当前显示的结果在基线 %1 中均没有已计时的对应项。</translation>
    </message>
    <message>
        <source>No samples</source>
        <translation>无采样</translation>
    </message>
    <message>
        <source>No arithmetic</source>
        <translation>无算术运算</translation>
    </message>
    <message>
        <source>No operation count</source>
        <translation>无运算量数据</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>Per example only</source>
        <translation>仅有每样本耗时</translation>
    </message>
    <message>
        <source>A time per example cannot be set against a time per call.</source>
        <translation>每样本耗时不能与每次调用耗时对比。</translation>
    </message>
    <message>
        <source>Not from memory</source>
        <translation>并非来自内存</translation>
    </message>
    <message>
        <source>No tokens</source>
        <translation>没有 token</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>Cells: the baseline&apos;s time over the result&apos;s.</source>
        <translation>单元格：基线耗时与该结果耗时之比。</translation>
    </message>
    <message>
        <source>In brackets, without colour: undecided.</source>
        <translation>带括号且无颜色：未定。</translation>
    </message>
    <message>
        <source>*: no repetitions to judge by.</source>
        <translation>*：没有重复测量可供判断。</translation>
    </message>
    <message>
        <source>There are no repetitions to judge by.</source>
        <translation>没有重复测量可供判断。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1; to compare, %2</source>
        <translation>%1；对比用 %2</translation>
    </message>
    <message>
        <source>and %1 more (right-click)</source>
        <translation>另有 %1 项（右键查看）</translation>
    </message>
    <message>
        <source>FLOP per byte</source>
        <translation>每字节 FLOP 数</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>%1 GFLOP/s</source>
        <translation>%1 GFLOP/s</translation>
    </message>
    <message>
        <source>%1: %2 GB/s</source>
        <translation>%1：%2 GB/s</translation>
    </message>
    <message>
        <source>%1, %2: %3 GB/s</source>
        <translation>%1，%2：%3 GB/s</translation>
    </message>
    <message>
        <source>Each point is one result, at its median time.</source>
        <translation>每个点代表一个结果，按其耗时中位数绘制。</translation>
    </message>
    <message>
        <source>Roofs: the machine&apos;s measured peaks, in single precision.</source>
        <translation>屋顶线：本机实测的单精度峰值。</translation>
    </message>
    <message>
        <source>There are no roofs, since the results come from several reports.</source>
        <translation>结果来自多份报告，因此没有屋顶线。</translation>
    </message>
    <message>
        <source>There are no roofs: the report holds no measured peaks for these results.</source>
        <translation>没有屋顶线：报告中没有这些结果对应的实测峰值。</translation>
    </message>
    <message>
        <source>No roof was measured for %1.</source>
        <translation>以下配置未测量屋顶线：%1。</translation>
    </message>
    <message>
        <source>A roofline needs timed results with a count of their operations.</source>
        <translation>屋顶线图需要已计时且有运算量数据的结果。</translation>
    </message>
    <message>
        <source>Roofs, %1</source>
        <translation>屋顶线，%1</translation>
    </message>
    <message>
        <source>Time relative to median</source>
        <translation>相对中位数的耗时</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>None of the results shown has samples. They come from a timed run.</source>
        <translation>当前显示的结果均没有采样。计时运行后才有采样。</translation>
    </message>
    <message>
        <source>Nearer to 1× is steadier</source>
        <translation>越接近 1× 越稳定</translation>
    </message>
    <message>
        <source>Each point is one sample, divided by its result&apos;s median, in the order taken.</source>
        <translation>每个点代表一次采样除以所属结果的中位数，按采样顺序排列。</translation>
    </message>
    <message>
        <source>Each point is one sample, in the order taken. Lines: the median of each round.</source>
        <translation>每个点代表一次采样，按采样顺序排列。线：各轮的中位数。</translation>
    </message>
    <message>
        <source>Rounds that other programs disturbed are drawn too.</source>
        <translation>受其他程序干扰的轮次也已画出。</translation>
    </message>
    <message>
        <source>Points: the baseline&apos;s time over the result&apos;s.</source>
        <translation>数据点：基线耗时与该结果耗时之比。</translation>
    </message>
    <message>
        <source>Whiskers: %1% confidence interval.</source>
        <translation>须线：%1% 置信区间。</translation>
    </message>
    <message>
        <source>Whiskers: confidence interval of at least %1%.</source>
        <translation>须线：置信度至少为 %1% 的置信区间。</translation>
    </message>
    <message>
        <source>Hollow: no clear difference.</source>
        <translation>空心：无明显差异。</translation>
    </message>
    <message>
        <source>Results without repetitions have no interval.</source>
        <translation>没有重复测量的结果没有置信区间。</translation>
    </message>
    <message>
        <source>Without a time: %1 of %2</source>
        <translation>无耗时数据：%1 项（共 %2 项）</translation>
    </message>
    <message>
        <source>Whole: %1</source>
        <translation>整体：%1</translation>
    </message>
    <message>
        <source>Min and max</source>
        <translation>最小值和最大值</translation>
    </message>
    <message>
        <source>Each point is one sample.</source>
        <translation>每个点代表一次采样。</translation>
    </message>
    <message>
        <source>Each point is one sample: the mean over a timed batch of calls.</source>
        <translation>每个点代表一次采样，即一组计时调用的平均值。</translation>
    </message>
    <message>
        <source>Results without samples have only their lines.</source>
        <translation>没有采样的结果只显示标线。</translation>
    </message>
    <message>
        <source>Each point is one result.</source>
        <translation>每个点代表一个结果。</translation>
    </message>
    <message>
        <source>Each point is one case.</source>
        <translation>每个点代表一个用例。</translation>
    </message>
    <message>
        <source>Each point is one backend.</source>
        <translation>每个点代表一个后端。</translation>
    </message>
    <message>
        <source>Lines join the points of one case.</source>
        <translation>同一用例的点以线相连。</translation>
    </message>
    <message>
        <source>Statistic: %1.</source>
        <translation>统计量：%1。</translation>
    </message>
    <message>
        <source>median %1</source>
        <translation>中位数 %1</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>平均值 %1</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Share of peak arithmetic</source>
        <translation>占算力峰值比例</translation>
    </message>
    <message>
        <source>Share of %1 bandwidth</source>
        <translation>占 %1 带宽比例</translation>
    </message>
    <message>
        <source>%1%</source>
        <comment>a percentage</comment>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>更快</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>更慢</translation>
    </message>
    <message>
        <source>The same</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>Undecided</source>
        <translation>未定</translation>
    </message>
    <message>
        <source>No repetitions</source>
        <translation>无重复测量</translation>
    </message>
    <message>
        <source>Unpaired interval</source>
        <translation>非配对置信区间</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>置信区间</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>This result</source>
        <translation>此结果</translation>
    </message>
    <message>
        <source>This sample</source>
        <translation>此次采样</translation>
    </message>
    <message>
        <source>Quartiles</source>
        <translation>四分位数</translation>
    </message>
    <message>
        <source>Per example</source>
        <translation>每样本</translation>
    </message>
    <message>
        <source>The baseline is LayerBench&apos;s own code</source>
        <translation>基线是 LayerBench 自己的代码</translation>
    </message>
    <message>
        <source>%1 (log scale)</source>
        <translation>%1（对数）</translation>
    </message>
    <message>
        <source>Round %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>%1 (the default), %2</source>
        <translation>%1（默认）、%2</translation>
    </message>
    <message>
        <source>Cases: %1.</source>
        <translation>用例：%1。</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>阶跃</translation>
    </message>
    <message>
        <source>Drawn: %1 of %2 lines, those with steps first. A filter shows others.</source>
        <translation>已绘制 %2 条线中的 %1 条，有阶跃的优先。可用筛选查看其他线。</translation>
    </message>
</context>
<context>
    <name>Columns</name>
    <message>
        <source>%1 unpaired</source>
        <translation>%1 非配对</translation>
    </message>
    <message>
        <source>May be folded</source>
        <translation>可能被常量折叠</translation>
    </message>
    <message>
        <source>about %1</source>
        <translation>约 %1</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Benchmark</source>
        <translation>基准测试</translation>
    </message>
    <message>
        <source>What was measured.</source>
        <translation>测量的对象。</translation>
    </message>
    <message>
        <source>Variant</source>
        <translation>变体</translation>
    </message>
    <message>
        <source>What tells cases of one name apart.</source>
        <translation>同名用例之间的区别。</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特性</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>The library that ran it.</source>
        <translation>运行它的库。</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>The mean time per call. Each undisturbed round counts the same.</source>
        <translation>每次调用的平均耗时。未受干扰的各轮权重相同。</translation>
    </message>
    <message>
        <source>The median time per call: the geometric mean of the undisturbed rounds&apos; medians. Verdicts compare these.</source>
        <translation>每次调用耗时的中位数：未受干扰各轮中位数的几何平均。结论比较的就是这个值。</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>token/秒</translation>
    </message>
    <message>
        <source>The tokens of one call, over the median time.</source>
        <translation>一次调用的 token 数除以时间中位数。</translation>
    </message>
    <message>
        <source>Model (estimate)</source>
        <translation>模型（估计）</translation>
    </message>
    <message>
        <source>The whole model&apos;s tokens per second, worked out from one block. It counts the output projection only in decoding, and if the case has model_vocabulary.</source>
        <translation>由一个块推算出的整个模型每秒 token 数。仅在解码且用例给出 model_vocabulary 时才计入输出投影。</translation>
    </message>
    <message>
        <source>Of memory</source>
        <translation>内存带宽占比</translation>
    </message>
    <message>
        <source>The share of the main memory&apos;s measured bandwidth, where the data come from there.</source>
        <translation>数据来自主内存时，占其实测带宽的比例。</translation>
    </message>
    <message>
        <source>Quant. error</source>
        <translation>量化误差</translation>
    </message>
    <message>
        <source>How far the output is from that of the unquantised layer.</source>
        <translation>输出与未量化层的输出相差多少。</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>How the library multiplies with the quantised weights.</source>
        <translation>库如何与量化权重相乘。</translation>
    </message>
    <message>
        <source>Whether the outputs and gradients match the double-precision reference, or why there is no time. Without a reference, they are held against those of the other contenders: the peers.</source>
        <translation>输出和梯度是否与双精度参考实现一致，或为何没有耗时。没有参考结果时，与其他参测项的结果互相比对。</translation>
    </message>
    <message>
        <source>Where the true ratio lies, with a confidence of 95% or more. Unpaired: the contenders took no turns, for lack of memory or on a GPU that admits one process.</source>
        <translation>真实比值所在的范围，置信度不低于 95%。非配对：因内存不足或 GPU 只允许一个进程，参测项没有轮流上场。</translation>
    </message>
    <message>
        <source>The most memory that the worker held for this case while it was timed. Before that, an estimate of what it needs.</source>
        <translation>计时期间工作进程为此用例占用的最大内存。计时之前为所需内存的估计值。</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>代码来源</translation>
    </message>
    <message>
        <source>Whose code does the main work. Library: its own kernels. Composed: LayerBench puts those together. Own: LayerBench&apos;s code.</source>
        <translation>主要计算由谁的代码完成。Library：库自身的内核。Composed：由 LayerBench 组合这些内核。Own：LayerBench 的代码。</translation>
    </message>
    <message>
        <source>The fastest sample. A sample may be the mean of a batch of calls.</source>
        <translation>最快的一次采样。一次采样可能是一组调用的平均值。</translation>
    </message>
    <message>
        <source>The slowest sample. A sample may be the mean of a batch of calls.</source>
        <translation>最慢的一次采样。一次采样可能是一组调用的平均值。</translation>
    </message>
    <message>
        <source>GPU time</source>
        <translation>GPU 耗时</translation>
    </message>
    <message>
        <source>The median time per call by the GPU&apos;s own clock. Verdicts go by the wall time.</source>
        <translation>按 GPU 自身时钟计的每次调用耗时中位数。结论以墙钟时间为准。</translation>
    </message>
    <message>
        <source>Examples/s</source>
        <translation>样本/秒</translation>
    </message>
    <message>
        <source>Per example</source>
        <translation>每样本</translation>
    </message>
    <message>
        <source>The time per example, which cannot be set against a time per call.</source>
        <translation>每样本耗时，不能与每次调用耗时对比。</translation>
    </message>
    <message>
        <source>First call</source>
        <translation>首次调用</translation>
    </message>
    <message>
        <source>The first call of the first round, with all tracing and compiling.</source>
        <translation>第一轮的首次调用，包含全部追踪和编译。</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>The first call and all calls that were timed after it.</source>
        <translation>首次调用及其后所有计时调用的耗时之和。</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>How many calls the total is of.</source>
        <translation>总耗时包含的调用次数。</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>校验</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>The fastest against the runner-up, and every other against the fastest.</source>
        <translation>最快者与第二名对比，其余均与最快者对比。</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>置信区间</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>The arithmetic that the layer needs at the least, over the median time.</source>
        <translation>该层所需的最少运算量除以耗时中位数。</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>The bytes that the layer must read and write, over the median time.</source>
        <translation>该层必须读写的字节数除以耗时中位数。</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>峰值占比</translation>
    </message>
    <message>
        <source>The share of this machine&apos;s measured peak, in arithmetic or in bandwidth, whichever is nearer to its limit.</source>
        <translation>占本机实测峰值的比例，取算力和带宽中更接近上限的一项。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>%1 examples/s</source>
        <translation>%1 样本/秒</translation>
    </message>
</context>
<context>
    <name>CommandLine</name>
    <message>
        <source>How to print: table (the default), json, csv, markdown or latex.</source>
        <translation>输出格式：table（默认）、json、csv、markdown 或 latex。</translation>
    </message>
    <message>
        <source>Unknown option &apos;%1&apos;.</source>
        <translation>未知选项“%1”。</translation>
    </message>
    <message>
        <source>--%1 needs a value.</source>
        <translation>--%1 需要一个值。</translation>
    </message>
    <message>
        <source>--%1 needs a positive number, not &apos;%2&apos;.</source>
        <translation>--%1 需要正数，不能是“%2”。</translation>
    </message>
    <message>
        <source>--%1 needs whole numbers from 1 to %2, not &apos;%3&apos;.</source>
        <translation>--%1 需要 1 到 %2 的整数，不能是“%3”。</translation>
    </message>
    <message>
        <source>Unknown value &apos;%1&apos; for --%2.</source>
        <translation>--%2 的值“%1”无法识别。</translation>
    </message>
</context>
<context>
    <name>Compare</name>
    <message>
        <source>The reports on this side are from different machines.</source>
        <translation>这一方的报告来自不同的机器。</translation>
    </message>
    <message>
        <source>A later run did not finish, and has its results in %1.</source>
        <translation>之后有一次运行未完成，其结果在 %1 中。</translation>
    </message>
    <message>
        <source>--allow-missing does nothing without --fail-if-slower.</source>
        <translation>没有 --fail-if-slower 时，--allow-missing 不起作用。</translation>
    </message>
    <message>
        <source>--fail-if-slower needs a percentage of 0 or more, not &apos;%1&apos;.</source>
        <translation>--fail-if-slower 需要不小于 0 的百分数，不能是“%1”。</translation>
    </message>
    <message>
        <source>Name the baseline&apos;s report, and at least one to compare with it.</source>
        <translation>请指定基线报告，以及至少一份与之对比的报告。</translation>
    </message>
    <message>
        <source>Exit with 1 if a case is slower by more than this, or if that cannot be ruled out: a result is missing, wrong or not timed, a file is damaged, or the machine changed.</source>
        <translation>若某个用例变慢超过此值，或无法排除这种可能，则以 1 退出：结果缺失、错误或未计时，文件损坏，或机器状态已变化。</translation>
    </message>
    <message>
        <source>Let --fail-if-slower pass although results of the baseline were left out on purpose.</source>
        <translation>即使有意略去了基线中的某些结果，也让 --fail-if-slower 通过。</translation>
    </message>
    <message>
        <source>contender, best, or auto (the default): best against best if no contender matches.</source>
        <translation>contender、best 或 auto（默认）：没有匹配的参测项时，对比双方的最佳结果。</translation>
    </message>
    <message>
        <source>Compares reports or folders with a baseline.</source>
        <translation>将报告或文件夹与基线对比。</translation>
    </message>
    <message>
        <source>%1× faster</source>
        <translation>快 %1×</translation>
    </message>
    <message>
        <source>%1× slower</source>
        <translation>慢 %1×</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>Undecided</source>
        <translation>未定</translation>
    </message>
    <message>
        <source>No repetitions</source>
        <translation>无重复测量</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>%1, changed from %2</source>
        <translation>%1，由 %2 修改而来</translation>
    </message>
    <message>
        <source>No counterpart with a throughput</source>
        <translation>没有带吞吐量的对应项</translation>
    </message>
    <message>
        <source>No counterpart with a time</source>
        <translation>没有带耗时的对应项</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 在 %2 个上最快</translation>
    </message>
    <message>
        <source>Worst change: %1 is broken in %2 (%3).</source>
        <translation>最差的变化：%1 在 %2 中无法正常运行（%3）。</translation>
    </message>
    <message>
        <source>Nothing is clearly slower than in %1.</source>
        <translation>没有明显慢于 %1 的结果。</translation>
    </message>
    <message>
        <source>Worst change: %1 is %2× slower in %3 than in %4.</source>
        <translation>最差的变化：%1 在 %3 中的耗时是 %4 中的 %2×。</translation>
    </message>
    <message>
        <source>Nothing is clearly slower than in %4. In doubt: %1 takes %2× as long in %3.</source>
        <translation>没有明显慢于 %4 的结果。存疑：%1 在 %3 中的耗时为 %2×。</translation>
    </message>
    <message>
        <source>Not compared:</source>
        <translation>未对比：</translation>
    </message>
    <message>
        <source>Differences:</source>
        <translation>差异：</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Time ratio</source>
        <translation>耗时比</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>置信区间</translation>
    </message>
    <message>
        <source>Drift</source>
        <translation>漂移</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>%1 against %2: %4.</source>
        <translation>%1 对比 %2：%4。</translation>
    </message>
    <message>
        <source>Results in %1 whose model or function has changed since the baseline: %2.</source>
        <translation>%1 中模型或函数与基线相比已有改动的结果：%2。</translation>
    </message>
    <message>
        <source>%1, per example</source>
        <translation>%1（每样本）</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>%1, but it ran in the baseline</source>
        <translation>%1，但在基线中能运行</translation>
    </message>
    <message>
        <source>%1, against %2</source>
        <translation>%1（与 %2 对比）</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>%1 has no timed case in common with %2.</source>
        <translation>%1 与 %2 没有共同的已计时用例。</translation>
    </message>
    <message>
        <source>%1 faster</source>
        <translation>%1 项更快</translation>
    </message>
    <message>
        <source>%1 slower</source>
        <translation>%1 项更慢</translation>
    </message>
    <message>
        <source>%1 the same</source>
        <translation>%1 项持平</translation>
    </message>
    <message>
        <source>%1 undecided</source>
        <translation>%1 项未定</translation>
    </message>
    <message>
        <source>%1 without repetitions to judge by</source>
        <translation>%1 项没有重复测量可供判断</translation>
    </message>
    <message>
        <source>%1 broken</source>
        <translation>%1 项出现故障</translation>
    </message>
    <message>
        <source>By geometric mean, %1 is %3× as fast as %2: %4.</source>
        <translation>按几何平均，%1 的速度是 %2 的 %3×：%4。</translation>
    </message>
    <message>
        <source>By geometric mean, %1 takes %3× as long as %2: %4.</source>
        <translation>按几何平均，%1 的耗时是 %2 的 %3×：%4。</translation>
    </message>
    <message>
        <source>Each side&apos;s best backend counts.</source>
        <translation>双方均取各自的最佳后端。</translation>
    </message>
</context>
<context>
    <name>Conditions</name>
    <message>
        <source>Processor</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Logical cores</source>
        <translation>逻辑核心数</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>架构</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Effort</source>
        <translation>测量强度</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>%1 was measured with hot caches and %2 with cold ones, which alone can change the winner.</source>
        <translation>%1 在热缓存下测得，%2 在冷缓存下测得，仅此一点就可能改变胜者。</translation>
    </message>
    <message>
        <source>Times in %1 may read too high: they are from an earlier version, which did not let a backend settle after its rival&apos;s turn. Measure them again.</source>
        <translation>%1 中的耗时可能偏高：它们来自较早的版本，该版本没有让后端在对手上场之后先稳定下来。请重新测量。</translation>
    </message>
</context>
<context>
    <name>Console</name>
    <message>
        <source>Cannot write to the standard output: %1.</source>
        <translation>无法写入标准输出：%1。</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
</context>
<context>
    <name>Continuation</name>
    <message>
        <source>This run was made on several machines. Name them with --host.</source>
        <translation>这次运行是在多台机器上进行的。请用 --host 指定它们。</translation>
    </message>
    <message>
        <source>This run was made on another machine (&apos;%1&apos;, logical cores: %2), so new rounds could not be compared with its old ones.</source>
        <translation>该运行是在另一台机器上进行的（“%1”，%2 个逻辑核心），新旧轮次将无法对比。</translation>
    </message>
    <message>
        <source>This run used CPU %1, which cannot be used now.</source>
        <translation>该运行使用了 CPU %1，但它现在不可用。</translation>
    </message>
    <message>
        <source>This run used a %1 as %2, and there is none now.</source>
        <translation>这次运行把 %1 用作 %2，而现在没有这样的设备。</translation>
    </message>
    <message>
        <source>This run needs the backend &apos;%1&apos;. Name its program with %2.</source>
        <translation>该运行需要后端“%1”。请用 %2 指定其程序。</translation>
    </message>
    <message>
        <source>This run needs %1, which cannot run now. %2</source>
        <translation>该运行需要 %1，但它现在无法运行。%2</translation>
    </message>
    <message>
        <source>This run used %1 %2, but version %3 is installed now.</source>
        <translation>该运行使用的是 %1 %2，但现在安装的版本是 %3。</translation>
    </message>
    <message>
        <source>This run needs the function %1, from a file that has not changed since. Add it, or name it with --function.</source>
        <translation>该运行需要函数 %1，且其所在文件此后未被修改。请添加该函数，或用 --function 指定。</translation>
    </message>
    <message>
        <source>This run timed %1 without its dropout, so new rounds could not be compared with its old ones. Start a new run.</source>
        <translation>此次运行测量 %1 时未包含 Dropout，新的轮次无法与原有轮次比较。请开始新的运行。</translation>
    </message>
    <message>
        <source>This report holds %1 on %2 twice, so it is not of one run.</source>
        <translation>此报告中 %1 在 %2 上的结果出现了两次，因此并非出自同一次运行。</translation>
    </message>
    <message>
        <source>This run needs the model %1, from files that have not changed since. Add it, or name it with --model.</source>
        <translation>这次运行需要模型 %1，且其文件此后未被修改。请添加它，或用 --model 指定。</translation>
    </message>
</context>
<context>
    <name>Contrasts</name>
    <message>
        <source>Contrasts</source>
        <translation>对照</translation>
    </message>
    <message>
        <source>unquantised</source>
        <translation>未量化</translation>
    </message>
    <message>
        <source>%1 is %4× as fast as %2 on %3</source>
        <translation>在 %3 上，%1 的速度是 %2 的 %4×</translation>
    </message>
    <message>
        <source>%1 takes %5× as long as %2 on %3</source>
        <translation>在 %3 上，%1 的耗时是 %2 的 %5×</translation>
    </message>
    <message>
        <source>%1 and %2 are equally fast on %3, within 3%</source>
        <translation>在 %3 上，%1 与 %2 速度相同，相差在 3% 以内</translation>
    </message>
    <message>
        <source>Undecided: %1 takes %5× as long as %2 on %3, which may be chance</source>
        <translation>未定：在 %3 上，%1 的耗时是 %2 的 %5×，但可能是偶然</translation>
    </message>
    <message>
        <source>%1 takes %5× as long as %2 on %3, but one round proves nothing</source>
        <translation>在 %3 上，%1 的耗时是 %2 的 %5×，但一轮不足以说明问题</translation>
    </message>
    <message>
        <source>%1 (%2% interval %3)</source>
        <translation>%1（%2% 置信区间 %3）</translation>
    </message>
    <message>
        <source>Their outputs are equal.</source>
        <translation>两者的输出相同。</translation>
    </message>
    <message>
        <source>Their outputs differ by %1.</source>
        <translation>两者的输出相差 %1。</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>基准</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>对比项</translation>
    </message>
    <message>
        <source>On</source>
        <translation>参测项</translation>
    </message>
    <message>
        <source>Base&apos;s time</source>
        <translation>基准耗时</translation>
    </message>
    <message>
        <source>Other&apos;s time</source>
        <translation>对比项耗时</translation>
    </message>
    <message>
        <source>Ratio</source>
        <translation>比值</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>置信区间</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Output difference</source>
        <translation>输出差异</translation>
    </message>
</context>
<context>
    <name>Coverage</name>
    <message>
        <source>%1. By default, those that need no Python.</source>
        <translation>%1。默认为不需要 Python 的后端。</translation>
    </message>
    <message>
        <source>By default, all.</source>
        <translation>默认为全部。</translation>
    </message>
    <message>
        <source>forward, backward. By default, both.</source>
        <translation>forward、backward。默认两者都选。</translation>
    </message>
    <message>
        <source>Checks every layer, and prints how each backend runs it.</source>
        <translation>校验每个层，并输出各后端运行它的方式。</translation>
    </message>
    <message>
        <source>native</source>
        <translation>原生</translation>
    </message>
    <message>
        <source>composed</source>
        <translation>组合</translation>
    </message>
    <message>
        <source>own kernel</source>
        <translation>自有内核</translation>
    </message>
    <message>
        <source>host loop</source>
        <translation>主机循环</translation>
    </message>
    <message>
        <source>unsupported</source>
        <translation>不支持</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>未校验</translation>
    </message>
    <message>
        <source>%1 layers</source>
        <translation>%1 个层</translation>
    </message>
    <message>
        <source>%1, on %2: %3</source>
        <translation>%1（%2）：%3</translation>
    </message>
    <message>
        <source>%1, forward</source>
        <translation>%1，前向</translation>
    </message>
    <message>
        <source>%1, backward</source>
        <translation>%1，反向</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%2 %1 个</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>%1 was not checked. %2</source>
        <translation>%1 未校验。%2</translation>
    </message>
    <message>
        <source>Native: the library&apos;s own kernels, or no work at all. Composed: built from its other kernels. Host loop, or own kernel on a GPU: LayerBench&apos;s own code does the main work. All of these matched the reference.</source>
        <translation>原生：使用库自身的内核，或无需任何计算。组合：由库的其他内核组合而成。主机循环（GPU 上为自有内核）：主要计算由 LayerBench 自己的代码完成。以上各项均与参考实现一致。</translation>
    </message>
</context>
<context>
    <name>Curves</name>
    <message>
        <source>%1 is faster at %2 = %3, but %4 at %2 = %5.</source>
        <translation>%2 = %3 时 %1 更快，而 %2 = %5 时 %4 更快。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>There are %1 more crossovers.</source>
        <translation>另有 %1 个交叉点。</translation>
    </message>
</context>
<context>
    <name>Details</name>
    <message>
        <source>Skipped. %1</source>
        <translation>已跳过。%1</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>%1: error %2, of %3 allowed</source>
        <translation>%1：误差 %2，容差 %3</translation>
    </message>
    <message numerus="yes">
        <source>%1, on %n example(s)</source>
        <translation>
            <numerusform>%1，基于 %n 个样本</numerusform>
        </translation>
    </message>
    <message>
        <source>median %1</source>
        <translation>中位数 %1</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>平均值 %1</translation>
    </message>
    <message>
        <source>Steady time</source>
        <translation>稳态耗时</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>%1, each the mean of %2 calls</source>
        <translation>%1，每次采样为 %2 次调用的平均值</translation>
    </message>
    <message>
        <source>Min, max</source>
        <translation>最小值、最大值</translation>
    </message>
    <message>
        <source>GPU time</source>
        <translation>GPU 耗时</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样</translation>
    </message>
    <message>
        <source>Only the other contenders&apos; outputs. %1</source>
        <translation>仅其他参测项的输出。%1</translation>
    </message>
    <message>
        <source>The same file in ONNX Runtime, without optimisations</source>
        <translation>同一文件在 ONNX Runtime 中不经优化运行</translation>
    </message>
    <message>
        <source>The same module in float64</source>
        <translation>同一模块以 float64 运行</translation>
    </message>
    <message>
        <source>A direct call of the function</source>
        <translation>对该函数的直接调用</translation>
    </message>
    <message>
        <source>The reference</source>
        <translation>参考实现</translation>
    </message>
    <message>
        <source>The outputs differ. %1</source>
        <translation>输出不一致。%1</translation>
    </message>
    <message numerus="yes">
        <source>%1 in %n round(s)</source>
        <translation>
            <numerusform>%1 次，共 %n 轮</numerusform>
        </translation>
    </message>
    <message>
        <source>Disturbed rounds</source>
        <translation>受干扰的轮次</translation>
    </message>
    <message>
        <source>All. Other programs took the CPUs, so the times may be too high</source>
        <translation>全部。其他程序占用了 CPU，耗时可能偏高</translation>
    </message>
    <message>
        <source>Left out, since other programs took the CPUs: round %1</source>
        <translation>因其他程序占用 CPU 而略去：第 %1 轮</translation>
    </message>
    <message>
        <source>Settling</source>
        <translation>稳定过程</translation>
    </message>
    <message>
        <source>None needed</source>
        <translation>不需要</translation>
    </message>
    <message>
        <source>Calls off the clock before each turn: %1</source>
        <translation>每次上场前不计时的调用：%1</translation>
    </message>
    <message>
        <source>Turns</source>
        <translation>轮流上场</translation>
    </message>
    <message>
        <source>None, for lack of memory or on a GPU that admits one process</source>
        <translation>无：内存不足，或 GPU 只允许一个进程</translation>
    </message>
    <message>
        <source>Examples per second</source>
        <translation>每秒样本数</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>准备</translation>
    </message>
    <message>
        <source>First call</source>
        <translation>首次调用</translation>
    </message>
    <message>
        <source>Tokens per call</source>
        <translation>每次调用的 token 数</translation>
    </message>
    <message>
        <source>Blocks in the model</source>
        <translation>模型中的块数</translation>
    </message>
    <message>
        <source>Copies of the weights</source>
        <translation>权重副本数</translation>
    </message>
    <message>
        <source>Quantisation error</source>
        <translation>量化误差</translation>
    </message>
    <message>
        <source>Output projection&apos;s share</source>
        <translation>输出投影的占比</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>%1 for %2 calls</source>
        <translation>%1，共 %2 次调用</translation>
    </message>
    <message>
        <source>Compiling</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>Examples/s</source>
        <translation>样本/秒</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>每 epoch 耗时</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>%1 GB/s, with no arithmetic</source>
        <translation>%1 GB/s，无算术运算</translation>
    </message>
    <message>
        <source>%1 GFLOP/s, %2 GB/s</source>
        <translation>%1 GFLOP/s，%2 GB/s</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>峰值占比</translation>
    </message>
    <message>
        <source>%1% of the arithmetic peak</source>
        <translation>算力峰值的 %1%</translation>
    </message>
    <message>
        <source>%1% of the %2 bandwidth</source>
        <translation>%2 带宽的 %1%</translation>
    </message>
    <message>
        <source>None: the layer moves no data, so this is a call&apos;s overhead</source>
        <translation>无：该层不搬运数据，测得的只是调用开销</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>token/秒</translation>
    </message>
    <message>
        <source>Whole model</source>
        <translation>整个模型</translation>
    </message>
    <message>
        <source>An estimated %1 tokens/s, worked out from one block</source>
        <translation>估计每秒 %1 个 token，由一个块推算</translation>
    </message>
    <message>
        <source>Quantised kernel</source>
        <translation>量化内核</translation>
    </message>
    <message>
        <source>Contrast</source>
        <translation>对照</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能剖析</translation>
    </message>
    <message>
        <source>Exit status</source>
        <translation>退出状态</translation>
    </message>
    <message>
        <source>Ended by signal</source>
        <translation>终止信号</translation>
    </message>
    <message>
        <source>Last lines on stderr</source>
        <translation>stderr 的最后几行</translation>
    </message>
    <message>
        <source>Last lines on stdout</source>
        <translation>stdout 的最后几行</translation>
    </message>
    <message numerus="yes">
        <source>%n thread(s)</source>
        <translation>
            <numerusform>%n 线程</numerusform>
        </translation>
    </message>
    <message>
        <source>Waiting for its turn.</source>
        <translation>正在等待上场。</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>代码来源</translation>
    </message>
    <message>
        <source>Implementation</source>
        <translation>实现</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>校验</translation>
    </message>
    <message>
        <source>Checked against</source>
        <translation>校验依据</translation>
    </message>
    <message>
        <source>Imported from</source>
        <translation>导入自</translation>
    </message>
    <message>
        <source>To repeat it</source>
        <translation>复现命令</translation>
    </message>
    <message numerus="yes">
        <source>%n report(s)</source>
        <translation>
            <numerusform>%n 份报告</numerusform>
        </translation>
    </message>
    <message>
        <source>Select a result to see its details.</source>
        <translation>选择一个结果以查看详情。</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Pinned to CPUs</source>
        <translation>绑定的 CPU</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Hot</source>
        <translation>热缓存</translation>
    </message>
    <message>
        <source>Cold</source>
        <translation>冷缓存</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
</context>
<context>
    <name>Export</name>
    <message>
        <source>The name must end in .png, .svg, .pdf, .html, .csv, .md, .tex or .json.</source>
        <translation>文件名必须以 .png、.svg、.pdf、.html、.csv、.md、.tex 或 .json 结尾。</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
</context>
<context>
    <name>Fields</name>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>库</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特性</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Data type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Implementation</source>
        <translation>实现</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>代码来源</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Benchmark</source>
        <translation>基准测试</translation>
    </message>
    <message>
        <source>Unknown field &apos;%1&apos;.</source>
        <translation>未知字段“%1”。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
</context>
<context>
    <name>Files</name>
    <message>
        <source>Open Reports</source>
        <translation>打开报告</translation>
    </message>
    <message>
        <source>Reports (*.json *.jsonl *.journal *.csv *.tsv *.txt *.log);;All files (*)</source>
        <translation>报告 (*.json *.jsonl *.journal *.csv *.tsv *.txt *.log);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Open Suite</source>
        <translation>打开套件</translation>
    </message>
    <message>
        <source>Suites (*.json);;All files (*)</source>
        <translation>套件 (*.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Add Model</source>
        <translation>添加模型</translation>
    </message>
    <message>
        <source>Models (*.onnx *.py *.pt2 *.keras *.h5 *.hdf5 *.json);;All files (*)</source>
        <translation>模型 (*.onnx *.py *.pt2 *.keras *.h5 *.hdf5 *.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Export Artifacts of the Selection</source>
        <translation>导出所选内容的产物</translation>
    </message>
    <message>
        <source>Open Folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>The name is empty.</source>
        <translation>名称为空。</translation>
    </message>
    <message>
        <source>It is a folder.</source>
        <translation>它是文件夹。</translation>
    </message>
    <message>
        <source>There is no folder &apos;%1&apos;.</source>
        <translation>文件夹“%1”不存在。</translation>
    </message>
    <message>
        <source>Cannot read &apos;%1&apos;. %2</source>
        <translation>无法读取“%1”。%2</translation>
    </message>
    <message>
        <source>Cannot write &apos;%1&apos;. %2</source>
        <translation>无法写入“%1”。%2</translation>
    </message>
    <message>
        <source>It is larger than the limit of %1 MiB.</source>
        <translation>其大小超过 %1 MiB 的上限。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>内容为空。</translation>
    </message>
    <message>
        <source>The file that was there is left as it was.</source>
        <translation>原有文件保持不变。</translation>
    </message>
    <message>
        <source>That would overwrite the input &apos;%1&apos;. Choose another name.</source>
        <translation>这会覆盖输入文件“%1”。请换一个名称。</translation>
    </message>
    <message>
        <source>Permission is denied.</source>
        <translation>权限不足。</translation>
    </message>
</context>
<context>
    <name>Flagfiles</name>
    <message>
        <source>It is refused, since --%1 names a program or a function to run. Only the command line may.</source>
        <translation>已拒绝：--%1 指定了要运行的程序或函数，只能在命令行中使用。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is none of the flags that say what to measure.</source>
        <translation>“%1”不是用于指定测量内容的选项。</translation>
    </message>
    <message>
        <source>It holds no flags.</source>
        <translation>其中没有任何选项。</translation>
    </message>
</context>
<context>
    <name>Functions</name>
    <message>
        <source>It is no Python file.</source>
        <translation>它不是 Python 文件。</translation>
    </message>
    <message>
        <source>A function is given as FILE.py:NAME, not as &apos;%1&apos;.</source>
        <translation>函数应写作 FILE.py:NAME，不能是“%1”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no function &apos;%2&apos;.</source>
        <translation>“%1”中没有函数“%2”。</translation>
    </message>
    <message>
        <source>A parameter is given as NAME=VALUE,VALUE, not as &apos;%1&apos;.</source>
        <translation>参数应写作 NAME=VALUE,VALUE，不能是“%1”。</translation>
    </message>
    <message>
        <source>The brackets or quotes of &apos;%1&apos; do not pair up.</source>
        <translation>“%1”中的括号或引号不配对。</translation>
    </message>
    <message>
        <source>The parameter &apos;%1&apos; has an empty value.</source>
        <translation>参数“%1”含有空值。</translation>
    </message>
    <message>
        <source>The parameter &apos;%1&apos; is given twice.</source>
        <translation>参数“%1”重复指定。</translation>
    </message>
    <message>
        <source>The parameters of &apos;%1&apos; make %2 cases, and the limit is %3.</source>
        <translation>“%1”的参数会产生 %2 个用例，而上限为 %3。</translation>
    </message>
</context>
<context>
    <name>Gate</name>
    <message>
        <source>%1% slower than the baseline.</source>
        <translation>比基线慢 %1%。</translation>
    </message>
    <message>
        <source>It took %1× as long as the baseline, but the times are too noisy to tell why. Measure again, with more effort.</source>
        <translation>耗时是基线的 %1×，但波动太大，无法判断原因。请提高测量强度后重新测量。</translation>
    </message>
    <message>
        <source>The machine was too busy to tell: other programs disturbed one of the runs. Measure again when it is idle.</source>
        <translation>机器太忙，无法判断：其中一次运行受到其他程序干扰。请在机器空闲时重新测量。</translation>
    </message>
    <message>
        <source>The machine changed too much between the runs to tell: a fixed control workload took another time. Measure both sides again.</source>
        <translation>两次运行之间机器状态变化太大，无法判断：固定的对照负载耗时不同。请重新测量双方。</translation>
    </message>
    <message>
        <source>It is missing from %1. If that is on purpose, allow missing results (--allow-missing).</source>
        <translation>%1 中缺少此结果。若是有意为之，请允许缺失的结果（--allow-missing）。</translation>
    </message>
    <message>
        <source>It was not compared, since choosing its counterpart in %1 would be a guess.</source>
        <translation>未作对比，因为无法确定它在 %1 中对应哪个结果。</translation>
    </message>
    <message>
        <source>It is now unsupported. %1</source>
        <translation>现在不受支持。%1</translation>
    </message>
    <message>
        <source>It was cancelled, and has no time. Resume the run.</source>
        <translation>已取消，没有耗时。请继续该运行。</translation>
    </message>
    <message>
        <source>It is unfinished, with %1 of %2 rounds. Resume the run.</source>
        <translation>尚未完成，%2 轮中只测了 %1 轮。请继续该运行。</translation>
    </message>
    <message>
        <source>It has no figure of the baseline&apos;s kind.</source>
        <translation>没有与基线同类的数值。</translation>
    </message>
    <message>
        <source>It was only checked, and not timed.</source>
        <translation>只做了校验，没有计时。</translation>
    </message>
    <message>
        <source>Its answer could not be checked. %1</source>
        <translation>其结果无法校验。%1</translation>
    </message>
    <message>
        <source>The baseline&apos;s result is cancelled, unfinished or only checked. Measure it again.</source>
        <translation>基线中的结果已取消、未完成或只做了校验。请重新测量。</translation>
    </message>
    <message>
        <source>Results may be lost. %1</source>
        <translation>可能有结果丢失。%1</translation>
    </message>
    <message>
        <source>It has no timed case in common with the baseline.</source>
        <translation>与基线没有共同的已计时用例。</translation>
    </message>
    <message>
        <source>%1% slower than %2 (interval %4).</source>
        <translation>比 %2 慢 %1%（置信区间 %4）。</translation>
    </message>
    <message>
        <source>It took %3× as long as %2 (interval %4), and the times are too noisy to tell.</source>
        <translation>耗时是 %2 的 %3×（置信区间 %4），但噪声太大，无法判断。</translation>
    </message>
    <message>
        <source>It cannot run here, although another variant can. Leave this backend out. %1</source>
        <translation>它无法在此运行，而另一个变体可以。请去掉此后端。%1</translation>
    </message>
    <message>
        <source>No contender has timed both it and the first variant.</source>
        <translation>没有参测项同时测得它和第一个变体的耗时。</translation>
    </message>
    <message>
        <source>The gate passes: no variant is more than %1% slower than the first.</source>
        <translation>门禁通过：没有变体比第一个慢 %1% 以上。</translation>
    </message>
    <message>
        <source>The gate of %1% fails.</source>
        <translation>%1% 的门禁未通过。</translation>
    </message>
</context>
<context>
    <name>Generate</name>
    <message>
        <source>Say what to generate: man, bash, zsh or fish.</source>
        <translation>请指定要生成的内容：man、bash、zsh 或 fish。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be generated.</source>
        <translation>无法生成“%1”。</translation>
    </message>
    <message>
        <source>Prints the man page, or a shell&apos;s completion script.</source>
        <translation>输出手册页或 shell 的补全脚本。</translation>
    </message>
</context>
<context>
    <name>GpuCheck</name>
    <message>
        <source>Give --output or --folder, not both.</source>
        <translation>请指定 --output 或 --folder，不要同时指定。</translation>
    </message>
    <message>
        <source>For a bug report: %1</source>
        <translation>用于错误报告：%1</translation>
    </message>
    <message>
        <source>Checks the results and times on a GPU, and writes one file for a bug report.</source>
        <translation>检查 GPU 上的结果和耗时，并生成一个用于错误报告的文件。</translation>
    </message>
    <message>
        <source>The zip file to write. By default, one named after the time.</source>
        <translation>要写入的 zip 文件。默认以时间命名。</translation>
    </message>
    <message>
        <source>Write the summary and the reports there, in place of a zip file.</source>
        <translation>将摘要和报告写入该文件夹，而不是 zip 文件。</translation>
    </message>
    <message>
        <source>layers, cases, race, bare, sanitizer. By default, all.</source>
        <translation>layers、cases、race、bare、sanitizer。默认为全部。</translation>
    </message>
    <message>
        <source>By default, the first GPU.</source>
        <translation>默认为第一个 GPU。</translation>
    </message>
    <message>
        <source>For all parts together. By default, 510.</source>
        <translation>所有部分的总时限。默认为 510。</translation>
    </message>
    <message>
        <source>For the parts layers and race. By default, all.</source>
        <translation>用于 layers 和 race 部分。默认为全部。</translation>
    </message>
    <message>
        <source>For the race: small, normal (the default), large.</source>
        <translation>用于 race 部分：small、normal（默认）、large。</translation>
    </message>
    <message>
        <source>For the race: forward (the default), backward.</source>
        <translation>用于 race 部分：forward（默认）、backward。</translation>
    </message>
    <message>
        <source>For the race. By default, each backend&apos;s usual mode.</source>
        <translation>用于 race 部分。默认为各后端的常用模式。</translation>
    </message>
    <message>
        <source>For the race: f32 (the default), bf16, f16, tf32.</source>
        <translation>用于 race 部分：f32（默认）、bf16、f16、tf32。</translation>
    </message>
</context>
<context>
    <name>Headline</name>
    <message>
        <source>%1 (to %2, by %3×)</source>
        <translation>%1（负于 %2，差 %3×）</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另外 %1 个</translation>
    </message>
    <message>
        <source>%1 loses on %2.</source>
        <translation>%1 在以下用例上落败：%2。</translation>
    </message>
    <message>
        <source>No verdict: that needs two timed contenders with one case, report, data type and thread count.</source>
        <translation>没有判定：需要两个已计时的参测项，且用例、报告、数据类型和线程数相同。</translation>
    </message>
    <message>
        <source>%1 takes %2 on %3.</source>
        <translation>%1 在 %3 上耗时 %2。</translation>
    </message>
    <message>
        <source>The details of each result have the other %1.</source>
        <translation>其余 %1 条见各结果的详情。</translation>
    </message>
</context>
<context>
    <name>Help</name>
    <message>
        <source>Usage: layerbench [FILE|FOLDER...]
       layerbench COMMAND [OPTIONS]

Finds the backend that runs neural-network layers fastest on this machine.
Without a command, it opens the window.

</source>
        <translation>用法：layerbench [FILE|FOLDER...]
      layerbench COMMAND [OPTIONS]

找出在本机上运行神经网络层最快的后端。
不带命令时打开窗口。

</translation>
    </message>
    <message>
        <source>
`layerbench COMMAND --help` lists a command&apos;s options.
Exit status: 0 done; 1 a result was wrong, crashed, timed out or failed, nothing could run,
or --fail-if-slower tripped; 2 bad usage or an unreadable file; 130 Ctrl-C.
</source>
        <translation>
`layerbench COMMAND --help` 可列出命令的选项。
退出状态：0 完成；1 有结果错误、崩溃、超时或失败，没有任何内容能运行，
或触发了 --fail-if-slower；2 用法错误或文件无法读取；130 Ctrl-C。
</translation>
    </message>
    <message>
        <source>Usage: layerbench %1 %2[OPTIONS]

%3

</source>
        <translation>用法：layerbench %1 %2[OPTIONS]

%3

</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither a command nor a file.</source>
        <translation>“%1”既不是命令，也不是文件。</translation>
    </message>
    <message>
        <source>The window takes no options. Put a command such as `show` first.</source>
        <translation>窗口不接受选项。请先写出命令，如 `show`。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; belongs to no option. Separate the items of a list with commas.</source>
        <translation>“%1”不属于任何选项。列表各项请用英文逗号分隔。</translation>
    </message>
    <message>
        <source>There is no display for the window. `layerbench --help` lists the commands that need none.</source>
        <translation>没有可用于显示窗口的图形环境。`layerbench --help` 可列出无需图形环境的命令。</translation>
    </message>
    <message>
        <source>How It Measures</source>
        <translation>测量原理</translation>
    </message>
    <message>
        <source>About LayerBench</source>
        <translation>关于 LayerBench</translation>
    </message>
    <message>
        <source>&lt;h3&gt;LayerBench %1&lt;/h3&gt;&lt;p&gt;Finds the backend that runs your layers fastest on this machine.&lt;/p&gt;&lt;p&gt;The source is under the MIT licence. This program uses Qt %2 with Qt Charts, and is therefore distributed under the GNU GPL, version 3.&lt;/p&gt;</source>
        <translation>&lt;h3&gt;LayerBench %1&lt;/h3&gt;&lt;p&gt;找出在本机上运行你的层最快的后端。&lt;/p&gt;&lt;p&gt;源代码采用 MIT 许可证。本程序使用了 Qt %2 及 Qt Charts，因此按 GNU GPL 第 3 版分发。&lt;/p&gt;</translation>
    </message>
</context>
<context>
    <name>History</name>
    <message>
        <source>None of these results can stand in a history.</source>
        <translation>这些结果都无法放入历史。</translation>
    </message>
    <message>
        <source>What orders the reports: date (the default), or a tag such as version.</source>
        <translation>报告的排序依据：date（默认）或某个标签，如 version。</translation>
    </message>
    <message>
        <source>Finds where a series of reports got slower or faster.</source>
        <translation>找出一系列报告中变慢或变快的位置。</translation>
    </message>
    <message>
        <source>No report has the tag &apos;%1&apos;.</source>
        <translation>没有报告带有标签“%1”。</translation>
    </message>
    <message>
        <source>No report has a date. Name a tag with --against. For a tool that records neither, put the date into each file&apos;s name: 2026-03-14.json.</source>
        <translation>没有报告带有日期。请用 --against 指定标签。若工具两者都不记录，请把日期写入每个文件名：2026-03-14.json。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>阶跃</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Each report gives a line one time. A step is a change of level of at least 3% that lasts for two reports or more, and that the line&apos;s own noise between reports cannot explain. Its interval is one of 95%. What else changed there need not be its cause.</source>
        <translation>每份报告为一条曲线提供一个耗时。阶跃是指至少 3% 的水平变化，持续两份以上的报告，且无法用该曲线自身在报告之间的噪声解释。其置信区间为 95%。同时发生的其他变化未必是其原因。</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>已编辑</translation>
    </message>
    <message>
        <source>The machine&apos;s control (%1)</source>
        <translation>机器的对照负载（%1）</translation>
    </message>
    <message>
        <source>cold caches</source>
        <translation>冷缓存</translation>
    </message>
    <message>
        <source>%1 per example</source>
        <translation>每个样本 %1</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>机器</translation>
    </message>
    <message>
        <source>%1 has been %2 slower since %3.</source>
        <translation>%1 自 %3 起慢了 %2。</translation>
    </message>
    <message>
        <source>It takes %1 reports of a case to find a step.</source>
        <translation>一个用例需要 %1 份报告才能找出阶跃。</translation>
    </message>
    <message>
        <source>No step stands out from the noise.</source>
        <translation>没有明显高于噪声的阶跃。</translation>
    </message>
    <message>
        <source>%1 is %2 slower in its last report.</source>
        <translation>%1 在最后一份报告中慢了 %2。</translation>
    </message>
    <message>
        <source>No slowdown has lasted.</source>
        <translation>没有持续的变慢。</translation>
    </message>
    <message>
        <source>%1× slower</source>
        <translation>慢 %1×</translation>
    </message>
    <message>
        <source>%1× faster</source>
        <translation>快 %1×</translation>
    </message>
    <message>
        <source>%1?</source>
        <translation>%1？</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Since</source>
        <translation>起始</translation>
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
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>置信区间</translation>
    </message>
    <message>
        <source>What else changed</source>
        <translation>其他变化</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>From</source>
        <translation>从</translation>
    </message>
    <message>
        <source>To</source>
        <translation>到</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>耗时个数</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败次数</translation>
    </message>
    <message>
        <source>Latest level</source>
        <translation>最新水平</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>Also changed there: %1.</source>
        <translation>同时发生变化的还有：%1。</translation>
    </message>
    <message>
        <source>Reports: %1. Lines: %2. Steps: %3 slower, %4 faster.</source>
        <translation>报告：%1。曲线：%2。阶跃：%3 处变慢，%4 处变快。</translation>
    </message>
    <message>
        <source>Marked “?”, as only a later report can tell a step from an outlier: %1.</source>
        <translation>标为“？”的有 %1 处，因为只有之后的报告才能区分阶跃与离群值。</translation>
    </message>
    <message>
        <source>%1 has failed since %2.</source>
        <translation>%1 自 %2 起一直失败。</translation>
    </message>
    <message>
        <source>Other lines that end in a failure: %1.</source>
        <translation>以失败结束的其他曲线：%1。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is left out: it has no date such as 2026-03-14.</source>
        <translation>已略过“%1”：它没有形如 2026-03-14 的日期。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is left out: it has no tag &apos;%2&apos;.</source>
        <translation>已略过“%1”：它没有标签“%2”。</translation>
    </message>
    <message>
        <source>various hosts</source>
        <translation>多台主机</translation>
    </message>
    <message>
        <source>%1-core</source>
        <translation>%1 核</translation>
    </message>
</context>
<context>
    <name>Html</name>
    <message>
        <source>LayerBench report</source>
        <translation>LayerBench 报告</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Particulars</source>
        <translation>详细信息</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>未对比</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Machines and settings</source>
        <translation>机器与设置</translation>
    </message>
    <message>
        <source>The charts and tables call %1 “%2”.</source>
        <translation>图表和表格中将 %1 称为“%2”。</translation>
    </message>
    <message>
        <source>Warnings under Particulars: %1.</source>
        <translation>“详细信息”中的警告：%1。</translation>
    </message>
    <message>
        <source>Time per call</source>
        <translation>每次调用耗时</translation>
    </message>
    <message>
        <source>Each row is one piece of work, and each column one way to run it. Less is better. %1 marks a winner whose lead is beyond chance, among those with one data type and thread count.</source>
        <translation>每行是一项计算，每列是一种运行方式。越少越好。%1 表示在相同数据类型和线程数之中，领先并非偶然的胜出者。</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Where the time goes: %1</source>
        <translation>耗时分布：%1</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Results without a time</source>
        <translation>没有耗时数据的结果</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>The results from %1 are as that tool measured them. LayerBench has not checked them.</source>
        <translation>来自 %1 的结果由该工具测得，按原样呈现，未经 LayerBench 校验。</translation>
    </message>
    <message>
        <source>Some of these times come from an earlier version of LayerBench, which neither settled its turns nor noticed other programs. They may read too high.</source>
        <translation>部分耗时来自较早版本的 LayerBench，该版本既不在上场前等待稳定，也不检测其他程序的干扰。这些耗时可能偏高。</translation>
    </message>
</context>
<context>
    <name>Import</name>
    <message>
        <source>It is not valid JSON from line %1: %2</source>
        <translation>从第 %1 行起不是有效的 JSON：%2</translation>
    </message>
    <message>
        <source>It is too badly damaged to be read.</source>
        <translation>损坏过于严重，无法读取。</translation>
    </message>
    <message>
        <source>It holds no results.</source>
        <translation>其中没有结果。</translation>
    </message>
    <message>
        <source>It ends early, before its first whole result.</source>
        <translation>内容在第一个完整结果之前就已中断。</translation>
    </message>
    <message>
        <source>Its format is unknown. LayerBench reads its own reports, and the JSON of %1. It also reads CSV: its own, Google Benchmark&apos;s, and tables with headings such as &apos;Name&apos;, &apos;Backend&apos; and &apos;Time (ms)&apos;.</source>
        <translation>格式未知。LayerBench 可读取自己的报告，以及 %1 的 JSON。它也可读取 CSV：自己的、Google Benchmark 的，以及带有“Name”、“Backend”和“Time (ms)”等列标题的表格。</translation>
    </message>
    <message>
        <source>&apos;time_unit&apos; must be ns, us, ms or s.</source>
        <translation>“time_unit”必须是 ns、us、ms 或 s。</translation>
    </message>
    <message>
        <source>It has version %1 of NVBench&apos;s format, and only version 1 can be read.</source>
        <translation>其 NVBench 格式版本为 %1，但只能读取版本 1。</translation>
    </message>
    <message>
        <source>It is older than version 1 of NVBench&apos;s format.</source>
        <translation>其 NVBench 格式早于版本 1。</translation>
    </message>
    <message>
        <source>It is not a text file.</source>
        <translation>它不是文本文件。</translation>
    </message>
    <message>
        <source>Cannot read &apos;%1&apos;. The folder holds no reports.</source>
        <translation>无法读取“%1”。该文件夹中没有报告。</translation>
    </message>
    <message>
        <source>Cannot read &apos;%1&apos;. Permission is denied.</source>
        <translation>无法读取“%1”。权限不足。</translation>
    </message>
    <message>
        <source>The search of &apos;%1&apos; ended at the limit of %2 files.</source>
        <translation>对“%1”的搜索已达 %2 个文件的上限，就此停止。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the CSV of a report, and is read only if you name it.</source>
        <translation>&apos;%1&apos; 是某份报告的 CSV，只有在明确指定时才会读取。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; lies deeper than the limit of %2 folders.</source>
        <translation>“%1”的深度超过 %2 级文件夹的上限。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is missing, or is not text.</source>
        <translation>“%1”缺失或不是文本。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is missing, or is not a number.</source>
        <translation>“%1”缺失或不是数字。</translation>
    </message>
    <message>
        <source>Record %1: %3</source>
        <translation>记录 %1：%3</translation>
    </message>
    <message>
        <source>Record %1, &apos;%2&apos;: %3</source>
        <translation>记录 %1（“%2”）：%3</translation>
    </message>
    <message>
        <source>It is larger than the limit of %1 MiB for CSV.</source>
        <translation>其大小超过 CSV 的 %1 MiB 上限。</translation>
    </message>
    <message>
        <source>It has more than the limit of %1 rows.</source>
        <translation>其行数超过 %1 行的上限。</translation>
    </message>
    <message>
        <source>It has more than the limit of %1 cells.</source>
        <translation>其单元格数超过 %1 个的上限。</translation>
    </message>
    <message>
        <source>It has more than the limit of %1 columns.</source>
        <translation>其列数超过 %1 列的上限。</translation>
    </message>
    <message>
        <source>Row %1 opens a quote that is never closed.</source>
        <translation>第 %1 行的引号没有闭合。</translation>
    </message>
    <message>
        <source>Row %1 looks cut off, and was left out. If it is whole, end it with a line break.</source>
        <translation>第 %1 行似乎被截断，已略过。如果该行完整，请在行尾加上换行符。</translation>
    </message>
    <message>
        <source>It has more cells than there are headings. Put quotes around a cell that holds the separator.</source>
        <translation>其单元格多于列标题。请给含有分隔符的单元格加上引号。</translation>
    </message>
    <message>
        <source>Row %1: %3</source>
        <translation>第 %1 行：%3</translation>
    </message>
    <message>
        <source>Row %1, &apos;%2&apos;: %3</source>
        <translation>第 %1 行（“%2”）：%3</translation>
    </message>
    <message>
        <source>It has only %1 of %2 cells.</source>
        <translation>它只有 %1 个单元格，应有 %2 个。</translation>
    </message>
    <message>
        <source>It has version %1 of hyperfine&apos;s format, and the newest known is %2.</source>
        <translation>其 hyperfine 格式版本为 %1，但已知的最新版本是 %2。</translation>
    </message>
    <message>
        <source>The file joins more than the limit of %1 runs.</source>
        <translation>该文件合并的运行超过 %1 次的上限。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a time.</source>
        <translation>“%1”不是时间。</translation>
    </message>
    <message>
        <source>The time has no known unit. Add ns, us, ms or s to its heading, as in &apos;Time (ms)&apos;, or to each time, or in a column &apos;Unit&apos;.</source>
        <translation>该时间没有已知的单位。请把 ns、us、ms 或 s 加到列标题中（如“Time (ms)”）、每个时间之后，或“Unit”列中。</translation>
    </message>
    <message>
        <source>It has no time.</source>
        <translation>它没有时间。</translation>
    </message>
    <message>
        <source>It has no name.</source>
        <translation>它没有名称。</translation>
    </message>
    <message>
        <source>Both &apos;%1&apos; and &apos;%2&apos; could hold the time. Give the heading &apos;Time (ms)&apos;, with the right unit, to one column alone. Several backends need a row each, and a column &apos;Backend&apos;.</source>
        <translation>“%1”和“%2”都可能是时间列。请只给一列加上标题“Time (ms)”，并写明正确的单位。多个后端需各占一行，并需要一个“Backend”列。</translation>
    </message>
    <message>
        <source>No column holds a time, a mean or a median. Add one with a heading such as &apos;Time (ms)&apos;.</source>
        <translation>没有任何一列包含时间、平均值或中位数。请添加一列，标题如“Time (ms)”。</translation>
    </message>
    <message>
        <source>No column names the cases. Add one with the heading &apos;Name&apos;.</source>
        <translation>没有任何一列给出用例名称。请添加标题为“Name”的一列。</translation>
    </message>
    <message>
        <source>The time &apos;%1&apos; is ambiguous: its last three digits may be decimals or not. Add a zero if they are (%2), or else remove the thousands separator.</source>
        <translation>时间“%1”有歧义：最后三位可能是小数，也可能不是。如果是小数，请补一个零（%2），否则请去掉千位分隔符。</translation>
    </message>
</context>
<context>
    <name>Inputs</name>
    <message>
        <source>--where needs FIELD=VALUE, not &apos;%1&apos;.</source>
        <translation>--where 需要 FIELD=VALUE，不能是“%1”。</translation>
    </message>
    <message>
        <source>No result has &apos;%1&apos; for that field.</source>
        <translation>没有任何结果在该字段的值为“%1”。</translation>
    </message>
    <message>
        <source>Leave out the names of hosts, users and folders.</source>
        <translation>略去主机名、用户名和文件夹名。</translation>
    </message>
    <message>
        <source>Only results whose case, pass, backend, status or columns hold every word.</source>
        <translation>仅保留用例、阶段、后端、状态或各列中包含全部关键词的结果。</translation>
    </message>
    <message>
        <source>Only results with this value in a field, a swept value, a tag or a column. May be repeated.</source>
        <translation>仅保留某字段、扫描值、标签或列为此值的结果。可重复指定。</translation>
    </message>
    <message>
        <source>Name a report, or a folder of them.</source>
        <translation>请指定一份报告或存放报告的文件夹。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a suite, and holds no results. Measure it with `run --suite`.</source>
        <translation>“%1”是套件，不含结果。请用 `run --suite` 测量。</translation>
    </message>
    <message>
        <source>Skipped: %1</source>
        <translation>已跳过：%1</translation>
    </message>
    <message>
        <source>An unfinished run has its results in %1.</source>
        <translation>有一次未完成的运行，其结果在 %1 中。</translation>
    </message>
    <message>
        <source>No result matches &apos;%1&apos;.</source>
        <translation>没有与“%1”匹配的结果。</translation>
    </message>
</context>
<context>
    <name>Journal</name>
    <message>
        <source>Another run is writing it.</source>
        <translation>另一次运行正在写入它。</translation>
    </message>
    <message>
        <source>The journal holds %1 of the run&apos;s %2 results, with %3 of the %4 rounds that were measured.</source>
        <translation>运行日志记有此次运行 %2 个结果中的 %1 个，以及已测 %4 轮中的 %3 轮。</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
</context>
<context>
    <name>Json</name>
    <message>
        <source>It is nested deeper than the limit of %1 levels.</source>
        <translation>嵌套深度超过 %1 级的上限。</translation>
    </message>
    <message>
        <source>An object has more than the limit of %1 keys.</source>
        <translation>某个对象的键数超过 %1 个的上限。</translation>
    </message>
    <message>
        <source>It is not valid JSON: it holds zero bytes, as binary data and UTF-16 do.</source>
        <translation>不是有效的 JSON：其中含有零字节，可能是二进制数据或 UTF-16 文本。</translation>
    </message>
    <message>
        <source>It is not valid JSON: %1.</source>
        <translation>不是有效的 JSON：%1。</translation>
    </message>
    <message>
        <source>%1 must be an object.</source>
        <translation>%1 必须是对象。</translation>
    </message>
    <message>
        <source>%1 must be an array.</source>
        <translation>%1 必须是数组。</translation>
    </message>
    <message>
        <source>%1 must be a string.</source>
        <translation>%1 必须是字符串。</translation>
    </message>
    <message>
        <source>%1 must be true or false.</source>
        <translation>%1 必须是 true 或 false。</translation>
    </message>
    <message>
        <source>%1 must be a number.</source>
        <translation>%1 必须是数字。</translation>
    </message>
    <message>
        <source>%1 must be an array of numbers.</source>
        <translation>%1 必须是数字数组。</translation>
    </message>
    <message>
        <source>%1 must hold at least one time, and only times above zero.</source>
        <translation>%1 必须至少包含一个耗时值，且各值均大于零。</translation>
    </message>
    <message>
        <source>%1 must be a whole number from %2 to %3.</source>
        <translation>%1 必须是 %2 到 %3 的整数。</translation>
    </message>
    <message>
        <source>The document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>%1 is missing.</source>
        <translation>缺少 %1。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be &apos;%2&apos;.</source>
        <translation>“%1”不能是“%2”。</translation>
    </message>
    <message>
        <source>Its format is unknown: the key &apos;format&apos; is not &apos;%1&apos;.</source>
        <translation>格式未知：键“format”的值不是“%1”。</translation>
    </message>
    <message>
        <source>It has format version %1, but this LayerBench reads only up to version %2. Open it with a newer LayerBench.</source>
        <translation>其格式版本为 %1，但此 LayerBench 最高只能读取版本 %2。请用更新的 LayerBench 打开。</translation>
    </message>
</context>
<context>
    <name>Labels</name>
    <message>
        <source>1 thread</source>
        <translation>1 线程</translation>
    </message>
    <message>
        <source>%1 threads</source>
        <translation>%1 线程</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Forward + backward</source>
        <translation>前向 + 反向</translation>
    </message>
    <message>
        <source>Training step</source>
        <translation>训练步</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Unsupported</source>
        <translation>不支持</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>Crashed</source>
        <translation>崩溃</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Outputs differ</source>
        <translation>输出不一致</translation>
    </message>
    <message>
        <source>Agrees with peers</source>
        <translation>与其他参测项一致</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未校验</translation>
    </message>
    <message>
        <source>Run: %1</source>
        <translation>请运行：%1</translation>
    </message>
    <message>
        <source>dequantises in each call</source>
        <translation>每次调用都反量化</translation>
    </message>
    <message>
        <source>bf16 activations</source>
        <translation>bf16 激活值</translation>
    </message>
    <message>
        <source>int8 activations</source>
        <translation>int8 激活值</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分钟</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
</context>
<context>
    <name>List</name>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Normal case</source>
        <translation>常规用例</translation>
    </message>
    <message>
        <source>Suite</source>
        <translation>套件</translation>
    </message>
    <message>
        <source>Cases</source>
        <translation>用例数</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>A list is of one machine. Give --host once.</source>
        <translation>一份列表只针对一台机器。请只给出一次 --host。</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Modes</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>可用</translation>
    </message>
    <message>
        <source>Say what to list: layers, suites or backends.</source>
        <translation>请指定要列出的内容：layers、suites 或 backends。</translation>
    </message>
    <message>
        <source>There is no list of &apos;%1&apos;.</source>
        <translation>没有“%1”的列表。</translation>
    </message>
    <message>
        <source>Lists the layers, the suites, or the backends and whether they can run here.</source>
        <translation>列出层、套件，或后端及其能否在本机运行。</translation>
    </message>
</context>
<context>
    <name>Lists</name>
    <message>
        <source>%1 or %2</source>
        <translation>%1 或 %2</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1、%2</translation>
    </message>
</context>
<context>
    <name>Method</name>
    <message>
        <source>&lt;p&gt;&lt;b&gt;Every result is checked.&lt;/b&gt; Its outputs and gradients are compared with a reference in double precision. A wrong result cannot win. Where the reference has no answer, the contenders&apos; outputs are held against each other, and if they differ there is no winner.&lt;/p&gt;&lt;p&gt;&lt;b&gt;Backends take turns.&lt;/b&gt; Each round starts fresh workers, which take short turns in shuffled order while the others are frozen. Before each turn a backend settles: it runs off the clock until it is as fast as in a loop of its own. A turn that other programs disturbed is taken again, within a bound. A sample is the mean over about 1 ms of calls.&lt;/p&gt;&lt;p&gt;&lt;b&gt;A winner is statistically real.&lt;/b&gt; Each round counts the same: the median shown is the geometric mean of the undisturbed rounds&apos; medians, and each round gives one ratio. There is a winner when the interval over the rounds, of 95% or more, excludes 1 and the ratio is beyond 3%. Backends are the same when the whole interval lies within 3%. The rest is undecided, and at normal and thorough effort gets more rounds, within a bound. Backends that cannot be loaded together take no turns, and get an unpaired interval.&lt;/p&gt;&lt;p&gt;&lt;b&gt;A library gets credit only for its own work.&lt;/b&gt; Where LayerBench&apos;s own code does the main work, the result is marked †, and counts in no library&apos;s wins or geometric mean.&lt;/p&gt;</source>
        <translation>&lt;p&gt;&lt;b&gt;每个结果都经过校验。&lt;/b&gt;其输出和梯度会与双精度参考实现比对。错误的结果不能获胜。参考实现给不出结果时，各参测项的输出互相比对，若不一致则没有胜者。&lt;/p&gt;&lt;p&gt;&lt;b&gt;后端轮流上场。&lt;/b&gt;每轮都会启动全新的工作进程，它们按随机顺序轮流短暂上场，其间其余进程被冻结。每次上场前后端先稳定下来：不计时地运行，直到与独自循环时一样快。受其他程序干扰的上场会在一定限度内重测。一次采样是约 1 ms 内各次调用的平均耗时。&lt;/p&gt;&lt;p&gt;&lt;b&gt;胜者须经统计确认。&lt;/b&gt;各轮权重相同：所示中位数是未受干扰各轮中位数的几何平均，每轮得到一个比值。若由各轮得出的置信区间（置信度不低于 95%）不含 1，且比值偏离 1 超过 3%，则有胜者。若整个区间都在 3% 以内，则各后端持平。其余情况为未定，在常规和充分强度下会在一定限度内追加轮次。无法同时加载的后端不轮流上场，使用非配对置信区间。&lt;/p&gt;&lt;p&gt;&lt;b&gt;只把库自己的工作算给库。&lt;/b&gt;若主要计算由 LayerBench 自己的代码完成，结果会标上 †，且不计入任何库的胜场或几何平均。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>&lt;p&gt;&lt;b&gt;Separate runs are not paired.&lt;/b&gt; They are compared by Welch&apos;s 95% interval on the logarithms of their rounds&apos; medians. On one machine, the interval also covers the change in a fixed control workload that both runs timed. A source without repetitions gets a ratio, but no interval.&lt;/p&gt;</source>
        <translation>&lt;p&gt;&lt;b&gt;不同的运行之间不做配对。&lt;/b&gt;对比时，对各轮中位数取对数，计算 Welch 95% 置信区间。在同一台机器上，区间还涵盖两次运行都测量过的固定对照负载的变化。没有重复测量的来源只有比值，没有置信区间。&lt;/p&gt;</translation>
    </message>
</context>
<context>
    <name>Models</name>
    <message>
        <source>Unknown Layers</source>
        <translation>未知层</translation>
    </message>
    <message>
        <source>Run It on the &amp;Keras Backends</source>
        <translation>在 Keras 后端上运行(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Time the Known Layers Singly (%1)</source>
        <translation>对 %1 个已知层单独计时(&amp;T)</translation>
    </message>
    <message>
        <source>The model leaves sizes open: %1
Its input&apos;s shape without the batch, such as 224x224x3:</source>
        <translation>模型有未确定的尺寸：%1
请给出其输入形状（不含批次轴），如 224x224x3：</translation>
    </message>
    <message>
        <source>Input Shape</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Edit Model</source>
        <translation>编辑模型</translation>
    </message>
    <message>
        <source>A model inside a layer is not supported.</source>
        <translation>不支持在层内嵌套模型。</translation>
    </message>
    <message>
        <source>An argument is code or an object of the user&apos;s, which is never run.</source>
        <translation>某个参数是用户的代码或对象，这类内容不会被运行。</translation>
    </message>
    <message>
        <source>Only one of its directions is frozen, which is not supported.</source>
        <translation>只有一个方向被冻结，这不受支持。</translation>
    </message>
    <message>
        <source>Masks are not passed from layer to layer.</source>
        <translation>掩码不会在层间传递。</translation>
    </message>
    <message>
        <source>It is called with &apos;%1&apos;, which is not supported.</source>
        <translation>调用它时传入了“%1”，不支持此用法。</translation>
    </message>
    <message>
        <source>A shape holds the size %1.</source>
        <translation>某个形状中含有尺寸 %1。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>It calls layers more than %1 times.</source>
        <translation>它对层的调用超过 %1 次。</translation>
    </message>
    <message>
        <source>The layer &apos;%1&apos; has no input.</source>
        <translation>层“%1”没有输入。</translation>
    </message>
    <message>
        <source>Two layers have the name &apos;%1&apos;.</source>
        <translation>有两个层都名为“%1”。</translation>
    </message>
    <message>
        <source>The number of inputs of &apos;%1&apos; must be %2, not %3.</source>
        <translation>“%1”需要 %2 个输入，但得到了 %3 个。</translation>
    </message>
    <message>
        <source>It refers to the layer &apos;%1&apos;, which it lacks.</source>
        <translation>它引用了不存在的层“%1”。</translation>
    </message>
    <message>
        <source>It has a cycle: the layer &apos;%1&apos; needs its own output.</source>
        <translation>其中有环：层“%1”依赖自身的输出。</translation>
    </message>
    <message>
        <source>It is more than %1 layers deep.</source>
        <translation>其深度超过 %1 层。</translation>
    </message>
    <message>
        <source>It refers to an output that the layer &apos;%1&apos; lacks.</source>
        <translation>它引用了层“%1”所没有的输出。</translation>
    </message>
    <message>
        <source>The model has custom layers, and nothing in a model file is ever run: %1. Build it in a function that returns (model, inputs), and name that with --model FILE.py:NAME.</source>
        <translation>该模型含有自定义层，而模型文件中的任何内容都不会被执行：%1。请在返回 (model, inputs) 的函数中构建它，并用 --model FILE.py:NAME 指定该函数。</translation>
    </message>
    <message>
        <source>It is no Keras model. `model.to_json()` and `model.save(&quot;NAME.keras&quot;)` write one.</source>
        <translation>它不是 Keras 模型。可用 `model.to_json()` 或 `model.save(&quot;NAME.keras&quot;)` 生成模型文件。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither a Sequential nor a Functional model, so only its code knows its layers.</source>
        <translation>“%1”既不是 Sequential 模型也不是 Functional 模型，只有通过其代码才能得知它有哪些层。</translation>
    </message>
    <message>
        <source>It has no layer that computes anything.</source>
        <translation>其中没有任何执行计算的层。</translation>
    </message>
    <message>
        <source>Its description of the model is damaged: %1.</source>
        <translation>其中的模型描述已损坏：%1。</translation>
    </message>
    <message>
        <source>%1 must not be empty.</source>
        <translation>%1 不能为空。</translation>
    </message>
    <message>
        <source>The model leaves sizes of its input open: %1. Give them with --input-shape, as in 224x224x3.</source>
        <translation>模型的输入有未确定的尺寸：%1。请用 --input-shape 给出，如 224x224x3。</translation>
    </message>
    <message>
        <source>%1 takes %2, which %3 does not fit.</source>
        <translation>%1 接受的输入为 %2，%3 与之不符。</translation>
    </message>
    <message>
        <source>A model needs an input, and may have %1 steps.</source>
        <translation>模型必须有输入，且最多只能有 %1 个步骤。</translation>
    </message>
    <message>
        <source>%1 needs a &apos;layer&apos; and its &apos;arguments&apos;.</source>
        <translation>%1 需要“layer”及其“arguments”。</translation>
    </message>
    <message>
        <source>It is no layer of Keras.</source>
        <translation>它不是 Keras 的层。</translation>
    </message>
    <message>
        <source>A step has only one output.</source>
        <translation>一个步骤只有一个输出。</translation>
    </message>
    <message>
        <source>It shares its weights with a layer of another kind.</source>
        <translation>它与另一种类型的层共享权重。</translation>
    </message>
    <message>
        <source>It draws random numbers, so the model could not be checked.</source>
        <translation>它会生成随机数，导致模型无法校验。</translation>
    </message>
    <message>
        <source>A layer&apos;s output leads to no output of the model.</source>
        <translation>某个层的输出未连接到模型的任何输出。</translation>
    </message>
    <message>
        <source>An input serves both as an Embedding&apos;s ids and as numbers.</source>
        <translation>某个输入既用作 Embedding 的 ID，又用作数值。</translation>
    </message>
    <message>
        <source>It is a broken archive, or no .keras archive at all (%1).</source>
        <translation>归档已损坏，或根本不是 .keras 归档（%1）。</translation>
    </message>
    <message>
        <source>The archive has no config.json, so it holds no Keras model.</source>
        <translation>归档中没有 config.json，因此不含 Keras 模型。</translation>
    </message>
    <message>
        <source>Its config.json unpacks to more than the limit of %1.</source>
        <translation>其 config.json 解压后超过 %1 的上限。</translation>
    </message>
    <message>
        <source>Its description of the model is longer than the limit of %1.</source>
        <translation>其中的模型描述超过了 %1 的上限。</translation>
    </message>
    <message>
        <source>This LayerBench was built without HDF5. Save the model with to_json().</source>
        <translation>此 LayerBench 构建时未包含 HDF5。请用 to_json() 保存模型。</translation>
    </message>
    <message>
        <source>It holds no model, as when save_weights() wrote it. Give the file of model.save() or model.to_json().</source>
        <translation>其中没有模型，例如由 save_weights() 写出的文件。请提供 model.save() 或 model.to_json() 写出的文件。</translation>
    </message>
    <message>
        <source>It is an HDF5 file that is damaged or cut short.</source>
        <translation>这是一个已损坏或被截断的 HDF5 文件。</translation>
    </message>
    <message>
        <source>Unknown model &apos;%1&apos;.</source>
        <translation>未知模型“%1”。</translation>
    </message>
    <message>
        <source>Weights or a pickled model do not say what its inputs are. Load it in a function that returns (model, inputs), and name that as FILE.py:NAME.</source>
        <translation>权重或用 pickle 保存的模型不说明其输入。请在一个返回 (model, inputs) 的函数中加载它，并以 FILE.py:NAME 指定该函数。</translation>
    </message>
    <message>
        <source>A language model&apos;s config.json stands for many cases, so it cannot be a variant. Race two of those cases.</source>
        <translation>语言模型的 config.json 代表许多用例，因此不能作为变体。请让其中两个用例比赛。</translation>
    </message>
    <message>
        <source>The input shape &apos;%1&apos;: %2</source>
        <translation>输入形状“%1”：%2</translation>
    </message>
    <message>
        <source>It is no file.</source>
        <translation>它不是文件。</translation>
    </message>
    <message>
        <source>Name the function that returns the model and its inputs, as in %1:%2.</source>
        <translation>请指定返回模型及其输入的函数，例如 %1:%2。</translation>
    </message>
    <message>
        <source>The file has %1.</source>
        <translation>该文件包含 %1。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has %2 inputs, so say which one &apos;%3&apos; is: NAME=FILE.npy.</source>
        <translation>“%1”有 %2 个输入，请说明“%3”是哪一个：NAME=FILE.npy。</translation>
    </message>
    <message>
        <source>The size &apos;%1&apos; must be a whole number from 0 to %2, not &apos;%3&apos;.</source>
        <translation>大小“%1”必须是 0 到 %2 的整数，而不是“%3”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; leaves sizes open: %2. Give each, as in --dim %3. Its inputs are %4.</source>
        <translation>“%1”有未定的大小：%2。请逐一给出，例如 --dim %3。其输入为 %4。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no open size &apos;%2&apos;. Its inputs are %3.</source>
        <translation>“%1”没有未定的大小“%2”。其输入为 %3。</translation>
    </message>
    <message>
        <source>A size is given as seq=128, seq=64,128 or seq=64..512*2, not as &apos;%1&apos;.</source>
        <translation>大小应写作 seq=128、seq=64,128 或 seq=64..512*2，而不是“%1”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has more than %2 values.</source>
        <translation>“%1”的值超过 %2 个。</translation>
    </message>
    <message>
        <source>LayerBench has no ops for %1</source>
        <translation>LayerBench 没有对应的算子：%1</translation>
    </message>
    <message>
        <source>It is a graph model of TensorFlow.js, which has no layers. Give the Keras model that it was converted from, or an ONNX file.</source>
        <translation>这是 TensorFlow.js 的图模型，其中没有层。请提供转换前的 Keras 模型或 ONNX 文件。</translation>
    </message>
    <message>
        <source>Keras 1 wrote it. Load it in Keras 2, and save it again.</source>
        <translation>它由 Keras 1 写出。请在 Keras 2 中加载并重新保存。</translation>
    </message>
    <message>
        <source>It is quantised, and its description alone would be timed in floats. Load it in a function that returns (model, inputs), and name that with --model FILE.py:NAME.</source>
        <translation>它是量化模型，仅凭其描述只能按浮点计时。请在返回 (model, inputs) 的函数中加载它，并用 --model FILE.py:NAME 指定该函数。</translation>
    </message>
    <message>
        <source>It has no &apos;model_type&apos;, which says what kind of model it is.</source>
        <translation>缺少说明模型种类的 &apos;model_type&apos;。</translation>
    </message>
    <message>
        <source>It describes a model of the kind &apos;%1&apos;. These can be read: %2. Load any other in a function, and name that as FILE.py:NAME.</source>
        <translation>它描述的是 &apos;%1&apos; 类模型。可以读取的有：%2。其他模型请在函数中加载，并以 FILE.py:NAME 指定该函数。</translation>
    </message>
    <message>
        <source>%1 must be 1: whole heads are rotated.</source>
        <translation>%1 必须是 1：旋转的是整个头。</translation>
    </message>
    <message>
        <source>%1 must be silu, gelu, gelu_pytorch_tanh or relu.</source>
        <translation>%1 必须是 silu、gelu、gelu_pytorch_tanh 或 relu。</translation>
    </message>
</context>
<context>
    <name>Names</name>
    <message>
        <source>Did you mean &apos;%1&apos;?</source>
        <translation>是否想输入“%1”？</translation>
    </message>
    <message>
        <source>The choices are: %1.</source>
        <translation>可选值：%1。</translation>
    </message>
</context>
<context>
    <name>Origins</name>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>LayerBench&apos;s own code for %1</source>
        <translation>LayerBench 为 %1 编写的代码</translation>
    </message>
    <message>
        <source>%1 LayerBench&apos;s own code does the main work, not the library.</source>
        <translation>%1 主要计算由 LayerBench 自己的代码完成，而非库。</translation>
    </message>
    <message>
        <source>The library&apos;s own kernels</source>
        <translation>库自身的内核</translation>
    </message>
    <message>
        <source>Composed by LayerBench from the library&apos;s kernels</source>
        <translation>由 LayerBench 用库的内核组合而成</translation>
    </message>
    <message>
        <source>LayerBench&apos;s own code, not the library&apos;s</source>
        <translation>LayerBench 自己的代码，并非库的代码</translation>
    </message>
</context>
<context>
    <name>Plan</name>
    <message>
        <source>CPU %1 cannot be used. These can: %2.</source>
        <translation>CPU %1 不可用。可用的有：%2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; and &apos;%2&apos; have the same content, so their results could not be told apart.</source>
        <translation>“%1”和“%2”的内容相同，其结果将无法区分。</translation>
    </message>
    <message>
        <source>%1; too large for the memory limit: %2</source>
        <translation>%1；超出内存上限：%2</translation>
    </message>
    <message>
        <source>Nothing to measure</source>
        <translation>没有要测量的内容</translation>
    </message>
    <message>
        <source>1 measurement, about %1</source>
        <translation>1 项测量，约 %1</translation>
    </message>
    <message>
        <source>%1 measurements, about %2</source>
        <translation>%1 项测量，约 %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a framework in one of several environments. Name them all with --python.</source>
        <translation>“%1”是多个环境之一中的框架。请用 --python 指定所有这些环境。</translation>
    </message>
    <message>
        <source>Unknown backend &apos;%1&apos;.</source>
        <translation>未知后端“%1”。</translation>
    </message>
    <message>
        <source>Python has not been asked for &apos;%1&apos;.</source>
        <translation>尚未向 Python 查询“%1”。</translation>
    </message>
    <message>
        <source>Unknown device &apos;%1&apos;.</source>
        <translation>未知设备“%1”。</translation>
    </message>
    <message>
        <source>Unknown mode &apos;%1&apos;.</source>
        <translation>未知模式“%1”。</translation>
    </message>
    <message>
        <source>Unknown data type &apos;%1&apos;.</source>
        <translation>未知数据类型“%1”。</translation>
    </message>
    <message>
        <source>A function runs only on %1. Choose one.</source>
        <translation>函数只能在 %1 上运行。请选择其中之一。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; needs %2. %3</source>
        <translation>“%1”需要 %2。%3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has opset %2, which is newer than %3 %4 runs: up to %5. Export it with an older opset, or name a newer build with --onnxruntime.</source>
        <translation>“%1”的 opset 为 %2，而 %3 %4 最高只能运行 %5。请用较旧的 opset 导出，或用 --onnxruntime 指定更新的构建版本。</translation>
    </message>
    <message>
        <source>None of the chosen backends can run this model. Choose %1.</source>
        <translation>所选后端都无法运行此模型。请选择 %1。</translation>
    </message>
    <message>
        <source>From 2 to %1 variants can race each other, not %2.</source>
        <translation>可以对比 2 到 %1 个变体，不能是 %2 个。</translation>
    </message>
    <message>
        <source>Variants race case by case, so each needs the same number of cases. &apos;%1&apos; has %2, and &apos;%3&apos; has %4.</source>
        <translation>变体按用例逐一对比，因此用例数必须相同。“%1”有 %2 个，“%3”有 %4 个。</translation>
    </message>
</context>
<context>
    <name>Printing</name>
    <message>
        <source>Checked only against the other contenders&apos; outputs. %1</source>
        <translation>仅与其他参测项的输出比对过。%1</translation>
    </message>
    <message>
        <source>Large weights and caches of decode cases come from memory, as in a whole model: the calls go through copies of them. --weights changes that.</source>
        <translation>解码用例的大型权重和缓存来自内存，与在整个模型中一样：各次调用轮流使用它们的副本。可用 --weights 更改。</translation>
    </message>
    <message>
        <source>%1 results</source>
        <translation>%1 个结果</translation>
    </message>
    <message>
        <source>Breakdown of %1</source>
        <translation>%1 的耗时分解</translation>
    </message>
    <message>
        <source>Nodes of %1</source>
        <translation>%1 的节点</translation>
    </message>
</context>
<context>
    <name>Profile</name>
    <message>
        <source>Race %1 on all backends</source>
        <translation>在所有后端上对比 %1</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>The costliest is %1, with %2, or %3 of the time.</source>
        <translation>最耗时的是 %1：%2，占总时间的 %3。</translation>
    </message>
    <message>
        <source>The largest difference is in %1: %2 for %3, and %4 for %5.</source>
        <translation>最大的差异在 %1：%3 为 %2，%5 为 %4。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Share of the difference</source>
        <translation>占差异的比例</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Ops</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Sum of the nodes</source>
        <translation>节点合计</translation>
    </message>
    <message>
        <source>A whole call, without the profiler</source>
        <translation>完整调用（不含剖析器）</translation>
    </message>
    <message>
        <source>layout and type conversions</source>
        <translation>布局与类型转换</translation>
    </message>
    <message>
        <source>quantising and dequantising</source>
        <translation>量化与反量化</translation>
    </message>
    <message>
        <source>overhead outside the nodes</source>
        <translation>节点之外的开销</translation>
    </message>
    <message>
        <source>Profile of %1: %2</source>
        <translation>%1 的性能剖析：%2</translation>
    </message>
    <message>
        <source>No result has a profile. Run with --profile.</source>
        <translation>没有结果带有性能剖析。请加上 --profile 运行。</translation>
    </message>
</context>
<context>
    <name>Progress</name>
    <message>
        <source>[%1] %2 left  %3</source>
        <translation>[%1] 剩余 %2  %3</translation>
    </message>
    <message>
        <source>converting %1</source>
        <translation>正在转换 %1</translation>
    </message>
    <message>
        <source>%1 on the reference</source>
        <translation>%1（参考实现）</translation>
    </message>
    <message>
        <source>starting %1</source>
        <translation>正在启动 %1</translation>
    </message>
    <message>
        <source>compiling %1</source>
        <translation>正在编译 %1</translation>
    </message>
    <message>
        <source>preparing %1</source>
        <translation>正在准备 %1</translation>
    </message>
    <message>
        <source>checking %1</source>
        <translation>正在检查 %1</translation>
    </message>
    <message>
        <source>timing %1</source>
        <translation>正在计时 %1</translation>
    </message>
    <message>
        <source>profiling %1</source>
        <translation>正在剖析 %1</translation>
    </message>
    <message>
        <source>measuring the machine&apos;s peak</source>
        <translation>正在测量本机峰值</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Round %1 of %2, %3</source>
        <translation>第 %1/%2 轮，%3</translation>
    </message>
</context>
<context>
    <name>Python</name>
    <message>
        <source>&apos;%1&apos; is no Python interpreter or environment.</source>
        <translation>“%1”不是 Python 解释器或环境。</translation>
    </message>
</context>
<context>
    <name>Reasons</name>
    <message>
        <source>Its library was not found when LayerBench was built. Install the library and build again.</source>
        <translation>构建 LayerBench 时未找到它的库。请安装该库后重新构建。</translation>
    </message>
    <message>
        <source>The framework is not installed.</source>
        <translation>未安装该框架。</translation>
    </message>
    <message>
        <source>Python could not import the framework.</source>
        <translation>Python 无法导入该框架。</translation>
    </message>
    <message>
        <source>The function could not be called.</source>
        <translation>无法调用该函数。</translation>
    </message>
    <message>
        <source>The model could not be loaded.</source>
        <translation>无法加载模型。</translation>
    </message>
    <message>
        <source>The model could not be exported to ONNX.</source>
        <translation>无法将模型导出为 ONNX。</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed. This backend needs an NVIDIA GPU and its driver.</source>
        <translation>未安装 NVIDIA 驱动程序。此后端需要 NVIDIA GPU 及其驱动程序。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old. Update it.</source>
        <translation>NVIDIA 驱动程序版本过旧，请更新。</translation>
    </message>
    <message>
        <source>No GPU was found.</source>
        <translation>未找到 GPU。</translation>
    </message>
    <message>
        <source>A library that the backend needs was not found. Install it, or add its folder to LD_LIBRARY_PATH.</source>
        <translation>未找到后端所需的某个库。请安装该库，或将其所在文件夹加入 LD_LIBRARY_PATH。</translation>
    </message>
    <message>
        <source>The backend cannot run this case.</source>
        <translation>该后端无法运行此用例。</translation>
    </message>
    <message>
        <source>The answer differs from the reference.</source>
        <translation>计算结果与参考实现不一致。</translation>
    </message>
    <message>
        <source>The answer differs from the stored one.</source>
        <translation>计算结果与已存储的不一致。</translation>
    </message>
    <message>
        <source>The answer holds NaN or infinity, or was not written.</source>
        <translation>计算结果含有 NaN 或无穷大，或未被写入。</translation>
    </message>
    <message>
        <source>The reference gave no answer to check against.</source>
        <translation>参考实现未给出可供校验的结果。</translation>
    </message>
    <message>
        <source>The worker could not be started.</source>
        <translation>无法启动工作进程。</translation>
    </message>
    <message>
        <source>The worker ended unexpectedly.</source>
        <translation>工作进程意外退出。</translation>
    </message>
    <message>
        <source>The worker broke the protocol.</source>
        <translation>工作进程违反了协议。</translation>
    </message>
    <message>
        <source>The backend reported an error.</source>
        <translation>后端报告了错误。</translation>
    </message>
    <message>
        <source>The worker exceeded the time limit.</source>
        <translation>工作进程超出了时间限制。</translation>
    </message>
    <message>
        <source>There is not enough memory for this case.</source>
        <translation>内存不足，无法运行此用例。</translation>
    </message>
    <message>
        <source>The run was stopped before this was measured.</source>
        <translation>尚未测量此项，运行就已停止。</translation>
    </message>
    <message>
        <source>Other programs used the processor during the run, so times are longer and less even than on an idle machine.</source>
        <translation>运行期间有其他程序占用处理器，因此耗时比机器空闲时更长，波动也更大。</translation>
    </message>
    <message>
        <source>The processor&apos;s clock is set to save power. The &apos;performance&apos; governor gives steadier times.</source>
        <translation>处理器频率设为节能模式。使用“performance”调频策略可使耗时更稳定。</translation>
    </message>
    <message>
        <source>The machine ran on its battery, which may slow it down.</source>
        <translation>机器由电池供电，速度可能因此降低。</translation>
    </message>
    <message>
        <source>The GPU lowered its clocks while it was timed.</source>
        <translation>GPU 在计时期间发生了降频。</translation>
    </message>
    <message>
        <source>A call of the library failed, so another way was timed.</source>
        <translation>某次库调用失败，因此改对另一种方式计时。</translation>
    </message>
    <message>
        <source>A backend was built without optimisation.</source>
        <translation>某个后端构建时未启用优化。</translation>
    </message>
    <message>
        <source>This development build has workers for another processor. A packaged build has them for every one.</source>
        <translation>此开发版的工作进程是为另一种处理器编译的。打包版本适用于所有处理器。</translation>
    </message>
    <message>
        <source>A machine that was to take part gave no results.</source>
        <translation>有一台本应参加的机器没有给出结果。</translation>
    </message>
    <message>
        <source>There are more threads than CPUs to run them.</source>
        <translation>线程数多于可用的 CPU 数。</translation>
    </message>
    <message>
        <source>The answer could not be checked, so it may be wrong.</source>
        <translation>计算结果未能校验，可能有误。</translation>
    </message>
    <message>
        <source>The function takes no tensors and always returns the same, so a compiler may have worked out its result beforehand.</source>
        <translation>该函数不接受张量且返回值始终相同，编译器可能已预先算出其结果。</translation>
    </message>
    <message>
        <source>Times drifted from round to round.</source>
        <translation>耗时在各轮之间出现漂移。</translation>
    </message>
    <message>
        <source>Samples fall into two groups, so no one figure describes them.</source>
        <translation>采样分为两簇，无法用单个数值描述。</translation>
    </message>
    <message>
        <source>The tool that wrote the file has no time for it.</source>
        <translation>生成该文件的工具没有记录此项的耗时。</translation>
    </message>
    <message>
        <source>The file ends early. Its complete results were read.</source>
        <translation>文件不完整。已读取其中完整的结果。</translation>
    </message>
    <message>
        <source>A record could not be read, and was left out.</source>
        <translation>有一条记录无法读取，已略过。</translation>
    </message>
    <message>
        <source>The journal could not be written, so this run could not be resumed after a crash.</source>
        <translation>无法写入运行日志，因此本次运行若崩溃将无法继续。</translation>
    </message>
</context>
<context>
    <name>Replay</name>
    <message>
        <source>It must name just the measurement of its folder.</source>
        <translation>它必须恰好指定其所在文件夹的那项测量。</translation>
    </message>
    <message>
        <source>Its caches were not as the others&apos; were. Replay its case&apos;s folder alone.</source>
        <translation>它的缓存设置与其他项不同。请单独重放其用例的文件夹。</translation>
    </message>
    <message>
        <source>Name one folder of artifacts.</source>
        <translation>请指定一个产物文件夹。</translation>
    </message>
    <message>
        <source>Reruns a folder of artifacts, checks the outputs and compares the times.</source>
        <translation>重新运行产物文件夹中的测量，校验输出并对比耗时。</translation>
    </message>
    <message>
        <source>It is no folder.</source>
        <translation>它不是文件夹。</translation>
    </message>
    <message>
        <source>It holds no artifacts. `layerbench artifacts` writes them.</source>
        <translation>其中没有产物。可用 `layerbench artifacts` 生成。</translation>
    </message>
    <message>
        <source>Another folder holds the same case and contender.</source>
        <translation>另一个文件夹中有相同的用例和参测项。</translation>
    </message>
</context>
<context>
    <name>Reports</name>
    <message>
        <source>%1 must not be empty.</source>
        <translation>%1 不能为空。</translation>
    </message>
    <message>
        <source>%1 must be an array.</source>
        <translation>%1 必须是数组。</translation>
    </message>
    <message>
        <source>%1 is negative or too large.</source>
        <translation>%1 为负数或过大。</translation>
    </message>
    <message>
        <source>%1 must be above zero, and not absurdly large.</source>
        <translation>%1 必须大于零，且不能大得不合常理。</translation>
    </message>
</context>
<context>
    <name>Run</name>
    <message>
        <source>None of the backends has &apos;%1&apos;, so it is left out.</source>
        <translation>所有后端都没有“%1”，已将其略过。</translation>
    </message>
    <message>
        <source>Nothing could be checked.</source>
        <translation>没有任何内容能校验。</translation>
    </message>
    <message>
        <source>Save the report as JSON.</source>
        <translation>将报告保存为 JSON。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; runs no functions, so it is left out.</source>
        <translation>“%1”不能运行函数，已将其略过。</translation>
    </message>
    <message>
        <source>--passes applies to layers. A function is timed as it is written.</source>
        <translation>--passes 仅适用于层。函数按其原样计时。</translation>
    </message>
    <message>
        <source>--save-suite and --output name the same file.</source>
        <translation>--save-suite 和 --output 指定了同一个文件。</translation>
    </message>
    <message>
        <source>--trace names a file that the run uses for something else.</source>
        <translation>--trace 指定的文件在本次运行中另有用途。</translation>
    </message>
    <message>
        <source>Saved the suite %1.</source>
        <translation>已保存套件 %1。</translation>
    </message>
    <message>
        <source>A suite names no files, so the functions, modules and ONNX files are not in it.</source>
        <translation>套件不引用文件，因此其中不含函数、模块和 ONNX 文件。</translation>
    </message>
    <message>
        <source>--%1 cannot go with --resume: the run keeps its selection.</source>
        <translation>--%1 不能与 --resume 同时使用：运行会沿用原来的选择。</translation>
    </message>
    <message>
        <source>Time a Python function of your own on Keras&apos;s frameworks. May be repeated.</source>
        <translation>在 Keras 的各框架上对自己的 Python 函数计时。可重复指定。</translation>
    </message>
    <message>
        <source>List what would be measured and how long that takes, or with --host and --slurm the commands. Writes no report.</source>
        <translation>列出将要测量的内容及所需时间；与 --host 或 --slurm 同用时列出命令。不写入报告。</translation>
    </message>
    <message>
        <source>Take the selection from a file with a flag on each line.</source>
        <translation>从文件读取要测量的内容，文件中每行一个选项。</translation>
    </message>
    <message>
        <source>Finish a stopped or killed run, given its report or journal.</source>
        <translation>根据报告或运行日志，完成已停止或被终止的运行。</translation>
    </message>
    <message>
        <source>Checks and times layers on backends, and prints who is fastest.</source>
        <translation>在各后端上校验层并计时，输出谁最快。</translation>
    </message>
    <message>
        <source>The journal of an unfinished run cannot be moved there.</source>
        <translation>无法将未完成运行的日志移到该位置。</translation>
    </message>
    <message>
        <source>An earlier run with this output did not finish. To finish it: %1</source>
        <translation>之前使用此输出文件的运行尚未完成。要完成它，请执行：%1</translation>
    </message>
    <message>
        <source>It is newer than the journal. Name another file with --output.</source>
        <translation>它比运行日志更新。请用 --output 指定其他文件。</translation>
    </message>
    <message>
        <source>--output saves a JSON report. `layerbench chart` makes other files of it.</source>
        <translation>--output 保存的是 JSON 报告。可用 `layerbench chart` 由它生成其他文件。</translation>
    </message>
    <message>
        <source>Its run is still going.</source>
        <translation>对应的运行仍在进行。</translation>
    </message>
    <message>
        <source>Another run is writing it.</source>
        <translation>另一次运行正在写入它。</translation>
    </message>
    <message>
        <source>This run keeps no journal. %1</source>
        <translation>本次运行不记录运行日志。%1</translation>
    </message>
    <message>
        <source>%1 %2 To save those and measure the rest, where there is room: %3 --output FILE</source>
        <translation>%1 %2 要保存这些结果并测量其余部分，请在有空间的位置执行：%3 --output FILE</translation>
    </message>
    <message>
        <source>To finish the run: %1</source>
        <translation>要完成运行，请执行：%1</translation>
    </message>
    <message>
        <source>Nothing was measured, so %1 is left as it was.</source>
        <translation>未测量任何内容，因此 %1 保持不变。</translation>
    </message>
    <message>
        <source>%1 The results are in the journal. To save them: %2 --output FILE</source>
        <translation>%1 结果已记入运行日志。要保存结果，请执行：%2 --output FILE</translation>
    </message>
    <message>
        <source>%1 So the run was stopped. All that it measured is in %2. To finish it: %3</source>
        <translation>%1 因此运行已停止。已测得的结果都在 %2 中。要完成运行，请执行：%3</translation>
    </message>
    <message>
        <source>The report is in %1.</source>
        <translation>报告已保存到 %1。</translation>
    </message>
    <message>
        <source>--memory-limit needs a size such as 512M or 8G, not &apos;%1&apos;.</source>
        <translation>--memory-limit 需要 512M 或 8G 这样的大小，不能是“%1”。</translation>
    </message>
    <message>
        <source>For one contender&apos;s round of one case. By default, 300.</source>
        <translation>针对一个参测项在一个用例上的一轮测量。默认为 300。</translation>
    </message>
    <message>
        <source>For one case, such as 8G. By default, 80% of what is free.</source>
        <translation>针对单个用例，如 8G。默认为可用内存的 80%。</translation>
    </message>
    <message>
        <source>Nothing could run. %1</source>
        <translation>没有任何内容能运行。%1</translation>
    </message>
</context>
<context>
    <name>Selection</name>
    <message>
        <source>cpu, gpu, gpu:0 and so on. By default, all.</source>
        <translation>cpu、gpu、gpu:0 等。默认为全部。</translation>
    </message>
    <message>
        <source>f32 (the default), bf16, f16, tf32.</source>
        <translation>f32（默认）、bf16、f16、tf32。</translation>
    </message>
    <message>
        <source>--%1 %2 belongs to no --%3.</source>
        <translation>--%1 %2 不属于任何 --%3。</translation>
    </message>
    <message>
        <source>--input %1 is for an input that has a file already.</source>
        <translation>--input %1 所指的输入已有文件。</translation>
    </message>
    <message>
        <source>--dim %1 is no open size of an ONNX file, and no parameter of a module&apos;s function.</source>
        <translation>--dim %1 既不是 ONNX 文件的未定大小，也不是模块函数的参数。</translation>
    </message>
    <message>
        <source>--input belongs to a --model that is an ONNX file.</source>
        <translation>--input 只用于作为 ONNX 文件的 --model。</translation>
    </message>
    <message>
        <source>--batch applies to layers. A function takes --param.</source>
        <translation>--batch 仅适用于层。函数请用 --param。</translation>
    </message>
    <message>
        <source>--batch takes one number. For several, use --dim batch=1,8,64.</source>
        <translation>--batch 只接受一个数。如需多个，请用 --dim batch=1,8,64。</translation>
    </message>
    <message>
        <source>--batch takes one number. For several, use a sweep: --case &apos;Dense(8)@{1,8,64}x16&apos;.</source>
        <translation>--batch 只接受一个数。如需多个，请使用扫描：--case &apos;Dense(8)@{1,8,64}x16&apos;。</translation>
    </message>
    <message>
        <source>%1 Add --known-layers to time the known ones singly (%2).</source>
        <translation>%1 加上 --known-layers 可对已知层单独计时（%2 个）。</translation>
    </message>
    <message>
        <source>--input-shape belongs to --model.</source>
        <translation>--input-shape 须与 --model 一起使用。</translation>
    </message>
    <message>
        <source>--input-shape is for Keras models. This one takes --dim NAME=SIZE.</source>
        <translation>--input-shape 用于 Keras 模型。此模型请用 --dim NAME=SIZE。</translation>
    </message>
    <message>
        <source>--input-shape is for Keras models. A config.json takes --batch.</source>
        <translation>--input-shape 用于 Keras 模型。config.json 请用 --batch。</translation>
    </message>
    <message>
        <source>Case &apos;%1&apos;: %2</source>
        <translation>用例“%1”：%2</translation>
    </message>
    <message>
        <source>--shapes applies to --layers. Suites and cases have their own.</source>
        <translation>--shapes 仅适用于 --layers。套件和用例自带形状。</translation>
    </message>
    <message>
        <source>--optimizers needs the train pass, and a case that it applies to.</source>
        <translation>--optimizers 需要 train 阶段，以及适用该阶段的用例。</translation>
    </message>
    <message>
        <source>--tag needs KEY=VALUE, not &apos;%1&apos;.</source>
        <translation>--tag 需要 KEY=VALUE，不能是“%1”。</translation>
    </message>
    <message>
        <source>The cases of a suite.</source>
        <translation>套件中的用例。</translation>
    </message>
    <message>
        <source>Layers, at the sizes of --shapes. With no suite or case: all.</source>
        <translation>要测量的层，尺寸由 --shapes 决定。未指定套件或用例时为全部。</translation>
    </message>
    <message>
        <source>small, normal (the default), large.</source>
        <translation>small、normal（默认）、large。</translation>
    </message>
    <message>
        <source>MobileNet, MobileNetV2, ResNet50, BertEncoderBlock, MobileBERT, ImdbBiLstm, an .onnx or .pt2 file, a PyTorch or Keras model as FILE.py:NAME, a Keras model as JSON, .keras or .h5, or a language model&apos;s config.json. May be repeated.</source>
        <translation>MobileNet、MobileNetV2、ResNet50、BertEncoderBlock、MobileBERT、ImdbBiLstm、.onnx 或 .pt2 文件、写作 FILE.py:NAME 的 PyTorch 或 Keras 模型、JSON、.keras、.h5 格式的 Keras 模型，或语言模型的 config.json。可重复指定。</translation>
    </message>
    <message>
        <source>Where calls find large weights: memory or cached. By default (auto), memory for the decode cases of language models.</source>
        <translation>调用在何处读取大型权重：memory 或 cached。默认（auto）时，语言模型的解码用例为 memory。</translation>
    </message>
    <message>
        <source>--breakdown needs a built-in or a Keras model.</source>
        <translation>--breakdown 需要内置模型或 Keras 模型。</translation>
    </message>
    <message>
        <source>Also time each layer of each model alone, and give its share.</source>
        <translation>同时对每个模型的各层单独计时，并给出其占比。</translation>
    </message>
    <message>
        <source>A case of your own, such as &apos;Dense(256)@32x256&apos; or &apos;nn.Linear(64, 8)@32x64&apos;, or a sweep, such as &apos;Dense({256,512})@{1..64*2}x256&apos;. May be repeated.</source>
        <translation>自定义用例，如 &apos;Dense(256)@32x256&apos; 或 &apos;nn.Linear(64, 8)@32x64&apos;；或扫描，如 &apos;Dense({256,512})@{1..64*2}x256&apos;。可重复指定。</translation>
    </message>
    <message>
        <source>Of a model with unknown layers, time the known ones singly.</source>
        <translation>模型含有未知层时，对已知层单独计时。</translation>
    </message>
    <message>
        <source>Replaces the batch size of every layer, model, case and suite.</source>
        <translation>替换所有层、模型、用例和套件的批大小。</translation>
    </message>
    <message>
        <source>Save the cases as a suite, for --suite. With --dry-run, nothing is measured.</source>
        <translation>将用例保存为套件，供 --suite 使用。加上 --dry-run 则不进行测量。</translation>
    </message>
    <message>
        <source>%1. By default, those that need no Python. One named twice races itself.</source>
        <translation>%1。默认为不需要 Python 的后端。同一后端指定两次则与自身比拼。</translation>
    </message>
    <message>
        <source>Values of a parameter of --function. May be repeated: every combination is timed.</source>
        <translation>--function 某个参数的取值。可重复指定：每种组合都会计时。</translation>
    </message>
    <message>
        <source>An open size of an ONNX file, or a parameter of a module&apos;s function: seq=128, or batch=1..64*2. May be repeated.</source>
        <translation>ONNX 文件的未定大小，或模块函数的参数：seq=128 或 batch=1..64*2。可重复指定。</translation>
    </message>
    <message>
        <source>A .npy file for an input of an ONNX file. By default, inputs are seeded.</source>
        <translation>用作 ONNX 文件某个输入的 .npy 文件。默认按随机种子生成输入。</translation>
    </message>
    <message>
        <source>A Keras model&apos;s input without its batch, such as 224x224x3.</source>
        <translation>Keras 模型不含批次维的输入，例如 224x224x3。</translation>
    </message>
    <message>
        <source>forward (the default), backward, train.</source>
        <translation>forward（默认）、backward、train。</translation>
    </message>
    <message>
        <source>For the train pass: Adam (the default), NonFusedAdam, SGD.</source>
        <translation>用于 train 阶段：Adam（默认）、NonFusedAdam、SGD。</translation>
    </message>
    <message>
        <source>eager, graph, extended, fused, autocluster, or each backend&apos;s usual one (the default).</source>
        <translation>eager、graph、extended、fused、autocluster，或各后端的常用模式（默认）。</translation>
    </message>
    <message>
        <source>Thread counts. By default, the physical performance cores.</source>
        <translation>线程数。默认为物理性能核的数量。</translation>
    </message>
    <message>
        <source>Pin the threads to these CPUs, such as 0-3,8.</source>
        <translation>将线程绑定到这些 CPU，如 0-3,8。</translation>
    </message>
    <message>
        <source>hot (the default), or cold: empty the caches before each call.</source>
        <translation>hot（默认），或 cold：每次调用前清空缓存。</translation>
    </message>
    <message>
        <source>quick (3 rounds), normal (5, the default) or thorough (10).</source>
        <translation>quick（3 轮）、normal（5 轮，默认）或 thorough（10 轮）。</translation>
    </message>
    <message>
        <source>Check the results against the reference, and time nothing.</source>
        <translation>仅对照参考实现校验结果，不计时。</translation>
    </message>
    <message>
        <source>A note for the report. May be repeated.</source>
        <translation>附加到报告的备注。可重复指定。</translation>
    </message>
    <message>
        <source>A backend cannot run on %1 threads, only on 1 to %2.</source>
        <translation>后端无法以 %1 个线程运行，线程数只能为 1 到 %2。</translation>
    </message>
    <message>
        <source>A model, an ONNX file, FILE.py:NAME or a case that races the other variants by turns, and is held against the first. Repeat it for each.</source>
        <translation>与其他变体轮流计时、并与第一个变体比较的模型、ONNX 文件、FILE.py:NAME 或用例。每个变体写一次。</translation>
    </message>
    <message>
        <source>Exit with 1 if a variant is slower than the first by more than this, or cannot be compared with it.</source>
        <translation>若某个变体比第一个慢超过此值，或无法与之比较，则以 1 退出。</translation>
    </message>
    <message>
        <source>Also time each node inside each model, and give advice.</source>
        <translation>同时测量每个模型内部各节点的耗时，并给出建议。</translation>
    </message>
    <message>
        <source>Save the profiles as a trace that Perfetto opens.</source>
        <translation>将性能剖析保存为 Perfetto 可打开的跟踪文件。</translation>
    </message>
    <message>
        <source>--save-suite cannot go with --versus: a suite holds cases, and no race.</source>
        <translation>--save-suite 不能与 --versus 同用：套件只包含用例，不包含变体对比。</translation>
    </message>
    <message>
        <source>--fail-if-slower needs --versus. To gate on a saved report, use `compare`.</source>
        <translation>--fail-if-slower 需要 --versus。要以已保存的报告为门禁基准，请使用 `compare`。</translation>
    </message>
    <message>
        <source>--%1 cannot go with --check-only, which times nothing.</source>
        <translation>--%1 不能与不计时的 --check-only 同用。</translation>
    </message>
</context>
<context>
    <name>Shapes</name>
    <message>
        <source>It is called twice, and would need weights of both %1 and %2.</source>
        <translation>它被调用了两次，所需的权重形状不一致：%1 和 %2。</translation>
    </message>
    <message>
        <source>Its ids must be an input of the model.</source>
        <translation>它的 ID 必须是模型的输入。</translation>
    </message>
    <message>
        <source>The output would be %1, which is empty.</source>
        <translation>输出形状将为 %1，是空张量。</translation>
    </message>
    <message>
        <source>A tensor of %1 has more than the %2 axes that are supported.</source>
        <translation>形状为 %1 的张量超过了所支持的 %2 个轴。</translation>
    </message>
    <message>
        <source>A tensor of %1 is too large: the limit is %2 elements.</source>
        <translation>形状为 %1 的张量过大：上限为 %2 个元素。</translation>
    </message>
    <message>
        <source>The kernel covers %1, which is larger than its input of %2. Use a smaller kernel, a larger input or padding=same.</source>
        <translation>核的覆盖范围为 %1，大于其输入 %2。请减小核、增大输入或使用 padding=same。</translation>
    </message>
    <message>
        <source>&apos;group_size&apos; (%1) must divide the number of input features (%2).</source>
        <translation>&apos;group_size&apos;（%1）必须整除输入特征数（%2）。</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: the columns of the first (%3) must match the rows of the second (%4).</source>
        <translation>形状 %1 与 %2 不匹配：前者有 %3 列，后者却有 %4 行。</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: their batch sizes differ.</source>
        <translation>形状 %1 与 %2 不匹配：批大小不同。</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: counted from the end, their sizes must be equal or 1.</source>
        <translation>形状 %1 与 %2 不匹配：从末尾起，对应的尺寸必须相等或为 1。</translation>
    </message>
    <message>
        <source>The shapes do not fit together: query, value and key have the batch sizes %1, %2 and %3.</source>
        <translation>形状不匹配：query、value 和 key 的批大小分别为 %1、%2 和 %3。</translation>
    </message>
    <message>
        <source>The shapes do not fit together: a query has size %1, but a key %2.</source>
        <translation>形状不匹配：每个 query 有 %1 个元素，每个 key 却有 %2 个。</translation>
    </message>
    <message>
        <source>The shapes do not fit together: there must be as many values (%1) as keys (%2).</source>
        <translation>形状不匹配：value 有 %1 个，key 却有 %2 个。</translation>
    </message>
    <message>
        <source>The shapes do not fit together: key and value must be alike, and differ from the query only in their heads. They are %1, %2 and %3.</source>
        <translation>形状不匹配：key 和 value 必须相同，且与 query 只能在头数上不同。它们是 %1、%2 和 %3。</translation>
    </message>
    <message>
        <source>The number of key heads (%1) must divide that of the query heads (%2).</source>
        <translation>key 的头数（%1）必须整除 query 的头数（%2）。</translation>
    </message>
    <message>
        <source>Cropping by %1 leaves nothing of an axis of size %2.</source>
        <translation>从长度为 %2 的轴上裁掉 %1 个元素后，将不剩任何元素。</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: they may differ only along axis %3.</source>
        <translation>形状 %1 与 %2 不匹配：只允许在轴 %3 上不同。</translation>
    </message>
</context>
<context>
    <name>Show</name>
    <message>
        <source>Prints saved reports, ours or other tools&apos;.</source>
        <translation>输出已保存的报告，包括其他工具的报告。</translation>
    </message>
</context>
<context>
    <name>Sites</name>
    <message>
        <source>The run has nothing to resume for %1. Start a new one there.</source>
        <translation>这次运行中没有可在 %1 上继续的内容。请在那里开始新的运行。</translation>
    </message>
    <message>
        <source>Measure on that machine, through ssh. May be repeated: all run at once, and `local` names the one that you are on. --python HOST:PATH and the like are for one of them.</source>
        <translation>通过 ssh 在该机器上测量。可重复指定：所有机器同时运行，`local` 表示您所在的机器。--python HOST:PATH 之类只用于其中一台。</translation>
    </message>
    <message>
        <source>Measure in an allocation with these options of srun, such as &apos;-p gpu -c 8 --gpus 1&apos;. With --host, srun runs there.</source>
        <translation>用 srun 的这些选项申请资源并在其中测量，例如 &apos;-p gpu -c 8 --gpus 1&apos;。与 --host 同用时，srun 在那里运行。</translation>
    </message>
    <message>
        <source>Where that machine has CUDA&apos;s and cuDNN&apos;s libraries.</source>
        <translation>该机器上 CUDA 和 cuDNN 库所在的位置。</translation>
    </message>
    <message>
        <source>--host names a machine twice, where the runs would disturb each other.</source>
        <translation>--host 两次指定了同一台机器，两次运行会互相干扰。</translation>
    </message>
    <message>
        <source>Its disk is full, at %1.</source>
        <translation>它的磁盘已满，位置是 %1。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no folder.</source>
        <translation>&apos;%1&apos; 不是文件夹。</translation>
    </message>
    <message>
        <source>A signal has ended the run there.</source>
        <translation>一个信号结束了那里的运行。</translation>
    </message>
    <message>
        <source>The run there has ended, after two minutes without a word from here.</source>
        <translation>由于两分钟没有收到这里的消息，那里的运行已结束。</translation>
    </message>
    <message>
        <source>Its answer cannot be read: %1</source>
        <translation>无法读取它的回答：%1</translation>
    </message>
    <message>
        <source>asking Slurm</source>
        <translation>正在向 Slurm 申请</translation>
    </message>
    <message>
        <source>job %1 has waited %2 in Slurm&apos;s queue</source>
        <translation>作业 %1 已在 Slurm 队列中等待 %2</translation>
    </message>
    <message>
        <source>It is a %1 machine, and this LayerBench is built for the architecture %2. Measure with a LayerBench that is built there, and open its report here.</source>
        <translation>那是一台 %1 机器，而此 LayerBench 是为 %2 架构构建的。请用在那里构建的 LayerBench 测量，再在这里打开它的报告。</translation>
    </message>
    <message>
        <source>sending %1 of %2</source>
        <translation>正在发送：%1，共 %2</translation>
    </message>
    <message>
        <source>It has changed while it was sent.</source>
        <translation>它在发送过程中发生了变化。</translation>
    </message>
    <message>
        <source>Its system is too old for this build of LayerBench, or has no GNU C library. The packaged builds need glibc 2.34. %1</source>
        <translation>它的系统对此版本的 LayerBench 来说太旧，或者没有 GNU C 库。打包版本需要 glibc 2.34。%1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be started: %2</source>
        <translation>无法启动 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>It sent a line of more than %1.</source>
        <translation>它发送了超过 %1 的一行。</translation>
    </message>
    <message>
        <source>The connection ended without a message.</source>
        <translation>连接已结束，没有任何消息。</translation>
    </message>
    <message>
        <source>connecting</source>
        <translation>正在连接</translation>
    </message>
    <message>
        <source>looking for backends</source>
        <translation>正在查找后端</translation>
    </message>
    <message>
        <source>It sent a result that was not asked for.</source>
        <translation>它发送了未被请求的结果。</translation>
    </message>
    <message>
        <source>%1 other machines are at work</source>
        <translation>另有 %1 台机器在工作</translation>
    </message>
    <message>
        <source>The quotes in Slurm&apos;s options &apos;%1&apos; do not pair up.</source>
        <translation>Slurm 选项 &apos;%1&apos; 中的引号不成对。</translation>
    </message>
    <message>
        <source>Slurm&apos;s options are those of srun, such as &apos;-p gpu -c 8&apos;, and &apos;%1&apos; is none.</source>
        <translation>Slurm 选项即 srun 的选项，例如 &apos;-p gpu -c 8&apos;，而 &apos;%1&apos; 不是选项。</translation>
    </message>
    <message>
        <source>The run comes back through the job&apos;s input and output, so srun&apos;s &apos;%1&apos; cannot be used.</source>
        <translation>运行结果通过作业的输入和输出传回，因此不能使用 srun 的 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no name of a host. Give one as ssh takes it, such as gpu1 or me@gpu1.example.org. Ports and keys belong in ~/.ssh/config.</source>
        <translation>&apos;%1&apos; 不是主机名。请按 ssh 接受的形式给出，例如 gpu1 或 me@gpu1.example.org。端口和密钥应写在 ~/.ssh/config 中。</translation>
    </message>
</context>
<context>
    <name>Suites</name>
    <message>
        <source>The suite has no cases.</source>
        <translation>套件中没有用例。</translation>
    </message>
    <message>
        <source>The suite has %1 cases, and the limit is %2.</source>
        <translation>套件有 %1 个用例，而上限为 %2。</translation>
    </message>
    <message>
        <source>Case %1, &apos;%2&apos;: %3</source>
        <translation>用例 %1（“%2”）：%3</translation>
    </message>
    <message>
        <source>A suite cannot hold %1, which is a model from a file.</source>
        <translation>套件不能包含 %1，因为它是来自文件的模型。</translation>
    </message>
    <message>
        <source>Unknown suite &apos;%1&apos;.</source>
        <translation>未知套件“%1”。</translation>
    </message>
    <message>
        <source>A suite holds layers and cases, and no functions.</source>
        <translation>套件只能包含层和用例，不能包含函数。</translation>
    </message>
</context>
<context>
    <name>Sweeps</name>
    <message>
        <source>The sweep has %1 cases, and the limit is %2. Take larger steps, as in 1..4096*2.</source>
        <translation>该扫描有 %1 个用例，而上限为 %2。请加大步长，如 1..4096*2。</translation>
    </message>
    <message>
        <source>The sweep has more than %1 cases, and the limit is %2. Take larger steps, as in 1..4096*2.</source>
        <translation>该扫描的用例超过 %1 个，而上限为 %2。请加大步长，如 1..4096*2。</translation>
    </message>
    <message>
        <source>A list is named &apos;%1&apos;, as an argument of %2 is. To vary that argument, write %1={...}. Otherwise, choose another name.</source>
        <translation>有一个列表名为“%1”，与 %2 的某个参数同名。要改变该参数，请写 %1={...}；否则请另选名称。</translation>
    </message>
    <message>
        <source>The sweep&apos;s member &apos;%1&apos; is not legal. %2</source>
        <translation>扫描中的用例“%1”不合法。%2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no range. Write one as 1..8, 8..64+8 or 1..256*2.</source>
        <translation>“%1”不是范围。范围应写作 1..8、8..64+8 或 1..256*2。</translation>
    </message>
    <message>
        <source>The numbers of the range &apos;%1&apos; are too large.</source>
        <translation>范围“%1”中的数过大。</translation>
    </message>
    <message>
        <source>The range &apos;%1&apos; runs backwards. Put its smaller end first.</source>
        <translation>范围“%1”的顺序颠倒。请将较小的一端写在前面。</translation>
    </message>
    <message>
        <source>The range &apos;%1&apos; never ends: it needs a start above 0 and a factor above 1.</source>
        <translation>范围“%1”无法终止：起始值必须大于 0，倍数必须大于 1。</translation>
    </message>
    <message>
        <source>The range &apos;%1&apos; never ends: it needs a step above 0.</source>
        <translation>范围“%1”无法终止：步长必须大于 0。</translation>
    </message>
    <message>
        <source>A &apos;{&apos; has no &apos;}&apos; to close it.</source>
        <translation>“{”缺少与之配对的“}”。</translation>
    </message>
    <message>
        <source>No list is named &apos;%1&apos;. Name one as in {%1=1..8}.</source>
        <translation>没有名为“%1”的列表。命名方式如 {%1=1..8}。</translation>
    </message>
    <message>
        <source>A &apos;}&apos; has no &apos;{&apos; before it.</source>
        <translation>“}”之前缺少与之配对的“{”。</translation>
    </message>
    <message>
        <source>{%1} cannot stand inside a list that has a name.</source>
        <translation>{%1} 不能出现在已命名的列表中。</translation>
    </message>
    <message>
        <source>{%1} is not understood. A name is used as in {n}, {n*4} or {n/2}.</source>
        <translation>无法解析 {%1}。名称的用法如 {n}、{n*4} 或 {n/2}。</translation>
    </message>
    <message>
        <source>The braces nest too deeply.</source>
        <translation>花括号嵌套过深。</translation>
    </message>
    <message>
        <source>{%1} lies inside another list, so it cannot have a name.</source>
        <translation>{%1} 位于另一个列表中，因此不能命名。</translation>
    </message>
    <message>
        <source>Two lists are named &apos;%1&apos;. Write {%1} for the second.</source>
        <translation>有两个列表都名为“%1”。第二个请写作 {%1}。</translation>
    </message>
    <message>
        <source>A value is missing in {%1}.</source>
        <translation>{%1} 中缺少值。</translation>
    </message>
    <message>
        <source>{%1} needs a number, not &apos;%2&apos;.</source>
        <translation>{%1} 需要数字，不能是“%2”。</translation>
    </message>
</context>
<context>
    <name>Tensors</name>
    <message>
        <source>Cannot write &apos;%1&apos;: %2.</source>
        <translation>无法写入“%1”：%2。</translation>
    </message>
    <message>
        <source>Cannot read the tensor &apos;%1&apos;: %2</source>
        <translation>无法读取张量“%1”：%2</translation>
    </message>
    <message>
        <source>It is no .npy file, or is truncated within its header.</source>
        <translation>它不是 .npy 文件，或文件头已被截断。</translation>
    </message>
    <message>
        <source>It must be %1 of the shape %2, in C order.</source>
        <translation>它必须是形状为 %2、按 C 顺序存储的 %1 数组。</translation>
    </message>
    <message>
        <source>It is truncated: it has %1 of %2 bytes of data.</source>
        <translation>文件已被截断：应有 %2 字节数据，实际只有 %1 字节。</translation>
    </message>
    <message>
        <source>It has %1 bytes of data, where its shape needs %2.</source>
        <translation>它有 %1 字节数据，但其形状需要 %2 字节。</translation>
    </message>
    <message>
        <source>The ids in &apos;%1&apos; must be from 0 to %2.</source>
        <translation>“%1”中的 ID 必须在 0 到 %2 之间。</translation>
    </message>
</context>
<context>
    <name>Topology</name>
    <message>
        <source>&apos;%1&apos; is no list of CPUs. An example: 0-3,8.</source>
        <translation>“%1”不是 CPU 列表。示例：0-3,8。</translation>
    </message>
</context>
<context>
    <name>Training</name>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>构建</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>首步</translation>
    </message>
    <message>
        <source>Steady step</source>
        <translation>稳态单步</translation>
    </message>
    <message>
        <source>Examples/s</source>
        <translation>样本/秒</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>每 epoch 耗时</translation>
    </message>
</context>
<context>
    <name>Verdicts</name>
    <message>
        <source>%1 is fastest on %2 of %3 cases</source>
        <translation>%1 在 %3 个用例中的 %2 个上最快</translation>
    </message>
    <message>
        <source>%1 is fastest in %2 of %3 races</source>
        <translation>%1 在 %3 场比拼中的 %2 场最快</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 在 %2 个上最快</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 在 %2 场中最快</translation>
    </message>
    <message>
        <source>None of %1 cases has a clear winner</source>
        <translation>%1 个用例均无明确胜者</translation>
    </message>
    <message>
        <source>None of %1 races has a clear winner</source>
        <translation>%1 场比拼均无明确胜者</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>1 is a tie</source>
        <translation>1 项持平</translation>
    </message>
    <message>
        <source>%1 are ties</source>
        <translation>%1 项持平</translation>
    </message>
    <message>
        <source>1 is undecided</source>
        <translation>1 项未定</translation>
    </message>
    <message>
        <source>LayerBench&apos;s own code</source>
        <translation>LayerBench 自己的代码</translation>
    </message>
    <message>
        <source>%1 are undecided</source>
        <translation>%1 项未定</translation>
    </message>
    <message>
        <source>%1 because other programs disturbed the turns</source>
        <translation>%1 个因其他程序干扰</translation>
    </message>
    <message>
        <source>%1 because the contenders&apos; outputs differ</source>
        <translation>%1 个因参测项的输出不一致</translation>
    </message>
    <message>
        <source>%1 because the machine&apos;s own speed changed</source>
        <translation>%1 个因机器自身的速度发生变化</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 result times LayerBench&apos;s own code (%2), and counts in no library&apos;s wins or mean.</source>
        <translation>有 %1 个结果测的是 LayerBench 自己的代码（%2），不计入任何库的胜场或平均值。</translation>
    </message>
    <message>
        <source>%1 results time LayerBench&apos;s own code (%2), and count in no library&apos;s wins or mean.</source>
        <translation>有 %1 个结果测的是 LayerBench 自己的代码（%2），不计入任何库的胜场或平均值。</translation>
    </message>
    <message>
        <source>In %1 of the verdicts, the contenders could not be loaded together: they took no turns, and the interval is unpaired.</source>
        <translation>有 %1 个结论中的参测项无法同时加载：它们没有轮流上场，置信区间是非配对的。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>; </source>
        <translation>；</translation>
    </message>
    <message>
        <source>By geometric mean, %1 is %2 as fast as %3.</source>
        <translation>按几何平均，%1 的速度是 %3 的 %2。</translation>
    </message>
    <message>
        <source>By geometric mean over %4 of them, %1 is %2 as fast as %3.</source>
        <translation>按其中 %4 项的几何平均，%1 的速度是 %3 的 %2。</translation>
    </message>
    <message>
        <source>Undecided: other programs disturbed the turns.</source>
        <translation>未定：测量受到其他程序干扰。</translation>
    </message>
    <message>
        <source>Undecided: the contenders&apos; outputs differ, and no reference says which is right.</source>
        <translation>未定：参测项的输出不一致，又没有参考结果可判定对错。</translation>
    </message>
    <message>
        <source>Undecided: the machine&apos;s own speed changed too much to tell.</source>
        <translation>未定：机器自身的速度变化太大，无法判断。</translation>
    </message>
    <message>
        <source>As measured, %1 leads %2 by %3 (%4% interval %5).</source>
        <translation>按测得的数值，%1 以 %3 的速度领先 %2（%4% 置信区间 %5）。</translation>
    </message>
    <message>
        <source>Undecided: busy machine</source>
        <translation>未定：机器繁忙</translation>
    </message>
    <message>
        <source>Undecided: outputs differ</source>
        <translation>未定：输出不一致</translation>
    </message>
    <message>
        <source>Undecided: machine changed</source>
        <translation>未定：机器状态已变化</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>Undecided</source>
        <translation>未定</translation>
    </message>
    <message>
        <source>Fastest by %1</source>
        <translation>最快，领先 %1</translation>
    </message>
    <message>
        <source>%1 slower</source>
        <translation>慢 %1</translation>
    </message>
    <message>
        <source>%1 leads %2 by %3, but one round proves nothing.</source>
        <translation>%1 以 %3 的速度领先 %2，但仅凭一轮不足以下结论。</translation>
    </message>
    <message>
        <source>%1 is %3 as fast as %2 (%4% interval %5).</source>
        <translation>%1 的速度是 %2 的 %3（%4% 置信区间 %5）。</translation>
    </message>
    <message>
        <source>%1 and %2 are equally fast, within 3% (ratio %3, %4% interval %5).</source>
        <translation>%1 与 %2 速度持平，相差在 3% 以内（比值 %3，%4% 置信区间 %5）。</translation>
    </message>
    <message>
        <source>Undecided: %1 leads %2 by %3, which may be chance or too little to matter (%4% interval %5).</source>
        <translation>未定：%1 以 %3 的速度领先 %2，但可能出于偶然，或差距小到可以忽略（%4% 置信区间 %5）。</translation>
    </message>
    <message>
        <source>They could not be loaded together, so they took no turns, and the interval is unpaired.</source>
        <translation>它们无法同时加载，因此没有轮流上场，置信区间是非配对的。</translation>
    </message>
    <message>
        <source>%1 of these results could not be checked.</source>
        <translation>其中 %1 个结果未能校验。</translation>
    </message>
</context>
<context>
    <name>Warnings</name>
    <message>
        <source>The last round takes %1 times as long as the first.</source>
        <translation>最后一轮的耗时是第一轮的 %1 倍。</translation>
    </message>
    <message>
        <source>%1% lie near %2, and the others near %3.</source>
        <translation>%1% 集中在 %2 附近，其余在 %3 附近。</translation>
    </message>
    <message>
        <source>Results affected: %1 of %2.</source>
        <translation>涉及 %2 个结果中的 %1 个。</translation>
    </message>
</context>
<context>
    <name>Widgets</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
</context>
<context>
    <name>Workers</name>
    <message>
        <source>The Python interpreter or environment that has PyTorch or Keras. Repeat it to race several.</source>
        <translation>装有 PyTorch 或 Keras 的 Python 解释器或环境。重复指定可让多个相互比拼。</translation>
    </message>
    <message>
        <source>Another build of ONNX Runtime, to race the built-in one: its library, or a folder that has it. May be repeated.</source>
        <translation>与内置版本比拼的另一个 ONNX Runtime 构建版本：其库文件，或包含它的文件夹。可重复指定。</translation>
    </message>
    <message>
        <source>Add an outside worker as a backend. May be repeated.</source>
        <translation>将外部工作进程添加为后端。可重复指定。</translation>
    </message>
</context>
<context>
    <name>layerbench::BreakdownPage</name>
    <message>
        <source>&amp;Model</source>
        <translation>模型(&amp;M)</translation>
    </message>
    <message>
        <source>Each bar as 100%</source>
        <translation>每个柱条为 100%</translation>
    </message>
    <message>
        <source>Layers of the model</source>
        <translation>模型的各层</translation>
    </message>
    <message>
        <source>The model&apos;s layers appear here, the costliest first.</source>
        <translation>模型的各层将显示在此处，耗时最多的排在最前。</translation>
    </message>
    <message>
        <source>Own case</source>
        <translation>自定义用例</translation>
    </message>
    <message>
        <source>+ Add</source>
        <translation>+ 添加</translation>
    </message>
    <message>
        <source>To see which layers cost a model&apos;s time, choose the suite “models” or drop a model here,
tick “Profile each node” or “Time each layer”, and run.</source>
        <translation>要查看模型的时间花在哪些层上，请选择套件“models”或把模型拖到这里，
勾选“剖析每个节点”或“逐层计时”，然后运行。</translation>
    </message>
</context>
<context>
    <name>layerbench::CaseDialog</name>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n 个用例</numerusform>
        </translation>
    </message>
    <message>
        <source>First: %1
Last: %2</source>
        <translation>第一个：%1
最后一个：%2</translation>
    </message>
    <message>
        <source>%1
Output: %2</source>
        <translation>%1
输出：%2</translation>
    </message>
    <message>
        <source>A &amp;layer as you would write it in Keras or PyTorch, then @ and the shape of each input:</source>
        <translation>按 Keras 或 PyTorch 的写法输入层，后接 @ 和各输入的形状(&amp;L)：</translation>
    </message>
    <message>
        <source>To sweep a size or an argument, give a list or a range: {256,512}, {1..8}, {8..64+8}, {1..256*2}. Those that vary together share a name: MatMul@{n=64..1024*2}x{n},{n}x{n}</source>
        <translation>要扫描某个尺寸或参数，请给出列表或范围：{256,512}、{1..8}、{8..64+8}、{1..256*2}。同步变化的值共用一个名称：MatMul@{n=64..1024*2}x{n},{n}x{n}</translation>
    </message>
    <message>
        <source>%1
Only the Keras backends can run it.</source>
        <translation>%1
只有 Keras 后端能运行它。</translation>
    </message>
    <message>
        <source>Arguments: %1</source>
        <translation>参数：%1</translation>
    </message>
    <message>
        <source>Type the first letters of a layer to get an example.</source>
        <translation>输入层名称的前几个字母即可获得示例。</translation>
    </message>
</context>
<context>
    <name>layerbench::CaseGridView</name>
    <message>
        <source>Cases</source>
        <translation>用例数</translation>
    </message>
</context>
<context>
    <name>layerbench::ChartControls</name>
    <message>
        <source>&amp;Chart</source>
        <translation>图表(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Statistic</source>
        <translation>统计量(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Group by</source>
        <translation>分组依据(&amp;G)</translation>
    </message>
    <message>
        <source>A&amp;gainst</source>
        <translation>横轴(&amp;G)</translation>
    </message>
    <message>
        <source>Colo&amp;ur by</source>
        <translation>着色依据(&amp;U)</translation>
    </message>
    <message>
        <source>V&amp;alue</source>
        <translation>指标(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Log</source>
        <translation>对数(&amp;L)</translation>
    </message>
    <message>
        <source>All four</source>
        <translation>全部四项</translation>
    </message>
    <message>
        <source>A logarithmic scale. It is chosen by itself once values span 30×.</source>
        <translation>对数刻度。数值跨度达到 30× 时自动启用。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Tokens per second</source>
        <translation>每秒 token 数</translation>
    </message>
    <message>
        <source>Share of the memory roof</source>
        <translation>内存带宽上限占比</translation>
    </message>
    <message>
        <source>Speed-up over %1</source>
        <translation>相对 %1 的加速比</translation>
    </message>
</context>
<context>
    <name>layerbench::ChartView</name>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Show all values (Esc)</source>
        <translation>显示全部数值（Esc）</translation>
    </message>
    <message>
        <source>Click to hide or show</source>
        <translation>点击以隐藏或显示</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Reset zoom</source>
        <translation>重置缩放(&amp;R)</translation>
    </message>
    <message>
        <source>Show &amp;all series</source>
        <translation>显示所有系列(&amp;A)</translation>
    </message>
</context>
<context>
    <name>layerbench::ComparePage</name>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>&amp;Baseline</source>
        <translation>基线(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Match</source>
        <translation>匹配(&amp;M)</translation>
    </message>
    <message>
        <source>Automatically</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>By backend</source>
        <translation>按后端</translation>
    </message>
    <message>
        <source>Best against best</source>
        <translation>最佳对最佳</translation>
    </message>
    <message>
        <source>&amp;Chart</source>
        <translation>图表(&amp;C)</translation>
    </message>
    <message>
        <source>Results of the same case, pass and backend appear here side by side.</source>
        <translation>用例、阶段和后端均相同的结果将并排显示在此处。</translation>
    </message>
    <message>
        <source>Each report is summed up here.</source>
        <translation>此处显示每份报告的摘要。</translation>
    </message>
    <message>
        <source>No result is left over.</source>
        <translation>没有未对比的结果。</translation>
    </message>
    <message>
        <source>No difference in hardware, versions or settings is recorded.</source>
        <translation>未记录到硬件、版本或设置上的差异。</translation>
    </message>
    <message>
        <source>There is no warning.</source>
        <translation>没有警告。</translation>
    </message>
    <message numerus="yes">
        <source>%n more report(s): see Summary below.</source>
        <translation>
            <numerusform>另有 %n 份报告：见下方的摘要。</numerusform>
        </translation>
    </message>
    <message>
        <source>Gate</source>
        <translation>门禁</translation>
    </message>
    <message>
        <source>Compared results</source>
        <translation>对比的结果</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>No result matches the filter.</source>
        <translation>没有符合筛选条件的结果。</translation>
    </message>
    <message>
        <source>To compare, open two reports or more, or one beside a run.
You can drop files and folders here. The Help menu has examples.</source>
        <translation>要进行对比，请打开至少两份报告，或在一次运行之外再打开一份。
可将文件和文件夹拖放到此处。“帮助”菜单中有示例。</translation>
    </message>
    <message>
        <source>Matches (%1)</source>
        <translation>匹配项（%1）</translation>
    </message>
    <message>
        <source>Summary (%1)</source>
        <translation>摘要（%1）</translation>
    </message>
    <message>
        <source>Not compared (%1)</source>
        <translation>未对比（%1）</translation>
    </message>
    <message>
        <source>Differences (%1)</source>
        <translation>差异（%1）</translation>
    </message>
    <message>
        <source>Warnings (%1)</source>
        <translation>警告（%1）</translation>
    </message>
</context>
<context>
    <name>layerbench::CoveragePage</name>
    <message>
        <source>&amp;Check Layers</source>
        <translation>校验各层(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>覆盖情况</translation>
    </message>
    <message>
        <source>Check every layer&apos;s small shape on the ticked backends, devices, modes and data types</source>
        <translation>在勾选的后端、设备、模式和数据类型上校验每个层的小形状</translation>
    </message>
    <message>
        <source>Filter, such as “pool” or “host loop”</source>
        <translation>筛选，如“pool”或“主机循环”</translation>
    </message>
    <message>
        <source>Filter layers</source>
        <translation>筛选层</translation>
    </message>
    <message>
        <source>No layer matches the filter.</source>
        <translation>没有符合筛选条件的层。</translation>
    </message>
    <message>
        <source>Starting the backends…</source>
        <translation>正在启动后端…</translation>
    </message>
    <message>
        <source>Stopped after %1 of %2 checks.</source>
        <translation>已停止，完成了 %2 项校验中的 %1 项。</translation>
    </message>
    <message numerus="yes">
        <source>%n layer(s) checked.</source>
        <translation>
            <numerusform>已校验 %n 个层。</numerusform>
        </translation>
    </message>
    <message>
        <source>Wrong or failed: %1.</source>
        <translation>结果错误或失败：%1 项。</translation>
    </message>
    <message>
        <source>Tick backends on the left and press Check Layers.
Each layer runs once at its small shape, and is held against the reference.</source>
        <translation>请在左侧勾选后端，然后点击“校验各层”。
每个层会以小形状运行一次，并与参考实现比对。</translation>
    </message>
</context>
<context>
    <name>layerbench::DetailsPanel</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>The details of the selected result appear here.</source>
        <translation>所选结果的详情将显示在此处。</translation>
    </message>
</context>
<context>
    <name>layerbench::ExportDialog</name>
    <message>
        <source> mm</source>
        <translation> mm</translation>
    </message>
    <message>
        <source> pt</source>
        <translation> pt</translation>
    </message>
    <message>
        <source>&amp;Leave out host, user and folder names</source>
        <translation>略去主机名、用户名和文件夹名(&amp;L)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>PNG image</source>
        <translation>PNG 图像</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>PDF drawing</source>
        <translation>PDF 矢量图</translation>
    </message>
    <message>
        <source>HTML report</source>
        <translation>HTML 报告</translation>
    </message>
    <message>
        <source>CSV table</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>Markdown table</source>
        <translation>Markdown 表格</translation>
    </message>
    <message>
        <source>LaTeX table</source>
        <translation>LaTeX 表格</translation>
    </message>
    <message>
        <source>JSON report</source>
        <translation>JSON 报告</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Paper column</source>
        <translation>论文单栏</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>幻灯片</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>图注</translation>
    </message>
    <message>
        <source>Copy Caption</source>
        <translation>复制图注</translation>
    </message>
    <message>
        <source>As needed</source>
        <translation>自适应</translation>
    </message>
    <message>
        <source> dpi</source>
        <translation> dpi</translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation>格式(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Title</source>
        <translation>标题(&amp;T)</translation>
    </message>
    <message>
        <source>Title below</source>
        <translation>下方标题</translation>
    </message>
    <message>
        <source>Title at left</source>
        <translation>左侧标题</translation>
    </message>
    <message>
        <source>&amp;Preset</source>
        <translation>预设(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Width</source>
        <translation>宽度(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Height</source>
        <translation>高度(&amp;H)</translation>
    </message>
    <message>
        <source>Te&amp;xt size</source>
        <translation>字号(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Resolution</source>
        <translation>分辨率(&amp;R)</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Making the preview…</source>
        <translation>正在生成预览…</translation>
    </message>
    <message>
        <source>It holds the results that the filter shows.</source>
        <translation>包含筛选后显示的结果。</translation>
    </message>
    <message>
        <source>One file, with the answer, this chart, a table, the machines and the method.</source>
        <translation>单个文件，包含结论、此图表、表格、机器和方法。</translation>
    </message>
    <message>
        <source>Bare: no title, caption or footer</source>
        <translation>精简：不含标题、图注和页脚</translation>
    </message>
    <message>
        <source>Hatch the bars, for print without colour</source>
        <translation>为柱条添加纹理，便于黑白打印</translation>
    </message>
    <message>
        <source>%1 pixels wide, about %2 high.</source>
        <translation>宽 %1 像素，高约 %2 像素。</translation>
    </message>
    <message>
        <source>%1 × %2 mm, with real text.</source>
        <translation>%1 × %2 mm，文字保留为文本。</translation>
    </message>
    <message>
        <source>Copied to the clipboard</source>
        <translation>已复制到剪贴板</translation>
    </message>
    <message>
        <source>Exported %1</source>
        <translation>已导出 %1</translation>
    </message>
</context>
<context>
    <name>layerbench::FileCommands</name>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>One suite can be open at a time: %1</source>
        <translation>一次只能打开一个套件：%1</translation>
    </message>
    <message>
        <source>Save Selection as Suite</source>
        <translation>将所选内容保存为套件</translation>
    </message>
    <message>
        <source>Suite</source>
        <translation>套件</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Saved %1 without the functions, modules and ONNX files, since a suite names no files</source>
        <translation>已保存 %1，但不含函数、模块和 ONNX 文件，因为套件不引用文件</translation>
    </message>
    <message>
        <source>There is not enough memory to open %1.</source>
        <translation>内存不足，无法打开 %1。</translation>
    </message>
    <message numerus="yes">
        <source>And %n more.</source>
        <translation>
            <numerusform>另有 %n 项。</numerusform>
        </translation>
    </message>
    <message>
        <source>Save Report</source>
        <translation>保存报告</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Export Trace</source>
        <translation>导出跟踪文件</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>跟踪文件</translation>
    </message>
    <message>
        <source>Unsaved Results</source>
        <translation>结果未保存</translation>
    </message>
    <message>
        <source>This stops the run. Save its results so far?</source>
        <translation>此操作将停止运行。是否保存目前已有的结果？</translation>
    </message>
    <message>
        <source>The results of “%1” are not saved. Save them first?</source>
        <translation>“%1”的结果尚未保存。是否先保存？</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>丢弃(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Keep to Compare</source>
        <translation>保留以供对比(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Always discard them for a new run</source>
        <translation>开始新运行时总是丢弃(&amp;A)</translation>
    </message>
    <message>
        <source>No recent reports</source>
        <translation>没有最近打开的报告</translation>
    </message>
</context>
<context>
    <name>layerbench::FilterBar</name>
    <message>
        <source>The swarm of one case shows every sample. A double click on a result goes there too.</source>
        <translation>单个用例的蜂群图会显示每次采样。双击某个结果也可进入该视图。</translation>
    </message>
    <message>
        <source>Filter results</source>
        <translation>筛选结果</translation>
    </message>
    <message>
        <source>Sh&amp;ow</source>
        <translation>显示(&amp;O)</translation>
    </message>
    <message>
        <source>F&amp;ields</source>
        <translation>字段(&amp;I)</translation>
    </message>
    <message>
        <source>F&amp;ields (%1)</source>
        <translation>字段(&amp;I)（%1）</translation>
    </message>
    <message>
        <source>All cases (the first %1 are listed)</source>
        <translation>全部用例（列出前 %1 个）</translation>
    </message>
    <message>
        <source>All cases</source>
        <translation>所有用例</translation>
    </message>
    <message>
        <source>Looking for its values…</source>
        <translation>正在查找其取值…</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Only</source>
        <translation>仅显示</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>There are more: type into the filter instead</source>
        <translation>还有更多：请改在筛选框中输入</translation>
    </message>
</context>
<context>
    <name>layerbench::FunctionDialog</name>
    <message>
        <source>&amp;Browse…</source>
        <translation>浏览(&amp;B)…</translation>
    </message>
    <message>
        <source>Python &amp;file</source>
        <translation>Python 文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>This file is a program. Measuring it runs its code with your rights, so add it only if you trust it.</source>
        <translation>此文件是一个程序。测量时会以您的权限运行其代码，请仅在信任它时添加。</translation>
    </message>
    <message>
        <source>&amp;Trust and Add</source>
        <translation>信任并添加(&amp;T)</translation>
    </message>
    <message>
        <source>F&amp;unction</source>
        <translation>函数(&amp;U)</translation>
    </message>
    <message>
        <source>It returns (model, inputs). A .pt2 file needs no function.</source>
        <translation>它返回 (model, inputs)。.pt2 文件不需要函数。</translation>
    </message>
    <message>
        <source>If the file also has NAME_inputs, that runs off the clock and makes its tensors.</source>
        <translation>如果文件中还有 NAME_inputs，则由它生成函数所需的张量，且不计入耗时。</translation>
    </message>
    <message>
        <source>&amp;Parameters</source>
        <translation>参数(&amp;P)</translation>
    </message>
    <message>
        <source>One per line. Every combination of their values is timed.</source>
        <translation>每行一个。各取值的每种组合都会计时。</translation>
    </message>
    <message>
        <source>Choose a Python File</source>
        <translation>选择 Python 文件</translation>
    </message>
    <message>
        <source>PyTorch modules (*.py *.pt2);;All files (*)</source>
        <translation>PyTorch 模块 (*.py *.pt2);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Python files (*.py);;All files (*)</source>
        <translation>Python 文件 (*.py);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Choose a file.</source>
        <translation>请选择文件。</translation>
    </message>
    <message>
        <source>The file is run by the Keras backends that are ticked, so choose one that you trust.</source>
        <translation>该文件将由勾选的 Keras 后端运行，请选择你信任的文件。</translation>
    </message>
    <message>
        <source>The file defines no function. Type the name of one that it imports or assigns.</source>
        <translation>该文件未定义函数。请输入它导入或赋值的某个函数的名称。</translation>
    </message>
    <message>
        <source>Choose a function.</source>
        <translation>请选择函数。</translation>
    </message>
    <message numerus="yes">
        <source>%n case(s), starting with %1</source>
        <translation>
            <numerusform>%n 个用例，第一个为 %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::GatePanel</name>
    <message>
        <source>Allow missing results</source>
        <translation>允许缺失的结果</translation>
    </message>
    <message>
        <source>Fail if slower by more than</source>
        <translation>变慢超过此值则不通过</translation>
    </message>
    <message>
        <source>Why the gate fails</source>
        <translation>门禁未通过的原因</translation>
    </message>
    <message>
        <source>The gate passes.</source>
        <translation>门禁通过。</translation>
    </message>
    <message>
        <source>The gate fails (%1).</source>
        <translation>门禁未通过（%1）。</translation>
    </message>
</context>
<context>
    <name>layerbench::GpuCheckDialog</name>
    <message>
        <source>Checking. This takes up to nine minutes.</source>
        <translation>正在检查，最多需要九分钟。</translation>
    </message>
    <message>
        <source>GPU Check</source>
        <translation>GPU 检查</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>For a bug report: %1</source>
        <translation>用于错误报告：%1</translation>
    </message>
    <message>
        <source>Save the GPU Check</source>
        <translation>保存 GPU 检查结果</translation>
    </message>
    <message>
        <source>Zip files</source>
        <translation>Zip 文件</translation>
    </message>
</context>
<context>
    <name>layerbench::HistoryPage</name>
    <message>
        <source>Left out</source>
        <translation>已略过</translation>
    </message>
    <message>
        <source>A selected row narrows the chart to its line. This widens it again.</source>
        <translation>选中一行后，图表只显示其曲线。点此恢复全部。</translation>
    </message>
    <message>
        <source>Steps (%1)</source>
        <translation>阶跃（%1）</translation>
    </message>
    <message>
        <source>Lines (%1)</source>
        <translation>曲线（%1）</translation>
    </message>
    <message>
        <source>Left out (%1)</source>
        <translation>已略过（%1）</translation>
    </message>
    <message>
        <source>No result matches the filter.</source>
        <translation>没有符合筛选条件的结果。</translation>
    </message>
    <message>
        <source>A history needs reports of several dates, or of several values of a tag.
Choose File &gt; Open Folder as History, or drop a folder here.</source>
        <translation>历史需要多个日期或某个标签多个取值的报告。
请选择“文件 &gt; 以历史方式打开文件夹”，或把文件夹拖到这里。</translation>
    </message>
    <message>
        <source>A&amp;gainst</source>
        <translation>横轴(&amp;G)</translation>
    </message>
    <message>
        <source>All Lines</source>
        <translation>全部曲线</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>阶跃</translation>
    </message>
    <message>
        <source>Each step appears here, with what else changed.</source>
        <translation>每个阶跃及同时发生的其他变化都显示在这里。</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Each case, backend and machine is a line.</source>
        <translation>每个用例、后端和机器对应一条曲线。</translation>
    </message>
    <message>
        <source>No report is left out.</source>
        <translation>没有略过任何报告。</translation>
    </message>
</context>
<context>
    <name>layerbench::LanguageMenu</name>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>As the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>The translations are machine-made</source>
        <translation>译文由机器翻译</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>The language changes when LayerBench starts again.</source>
        <translation>重新启动 LayerBench 后将切换语言。</translation>
    </message>
    <message>
        <source>&amp;Restart Now</source>
        <translation>立即重启(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Later</source>
        <translation>稍后(&amp;L)</translation>
    </message>
</context>
<context>
    <name>layerbench::LayerModel</name>
    <message>
        <source>Your cases</source>
        <translation>自定义用例</translation>
    </message>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n 个用例</numerusform>
        </translation>
    </message>
    <message>
        <source>Small</source>
        <translation>小</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Large</source>
        <translation>大</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1（%2/%3）</translation>
    </message>
</context>
<context>
    <name>layerbench::LayerPicker</name>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>From a file…</source>
        <translation>从文件加载…</translation>
    </message>
    <message>
        <source>Filter layers</source>
        <translation>筛选层</translation>
    </message>
    <message>
        <source>+ Case…</source>
        <translation>+ 用例…</translation>
    </message>
    <message>
        <source>+ Model…</source>
        <translation>+ 模型…</translation>
    </message>
    <message>
        <source>+ Function…</source>
        <translation>+ 函数…</translation>
    </message>
    <message>
        <source>Time a layer with your own arguments and shapes, or a sweep</source>
        <translation>用自己的参数和形状为某一层计时，或进行扫描</translation>
    </message>
    <message>
        <source>Time an ONNX file, a PyTorch module or a Keras model</source>
        <translation>为 ONNX 文件、PyTorch 模块或 Keras 模型计时</translation>
    </message>
    <message>
        <source>Time a Python function of your own on %1</source>
        <translation>在 %1 上对自己的 Python 函数计时</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>None</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>Tick all that the filter shows</source>
        <translation>勾选筛选出的所有项</translation>
    </message>
    <message>
        <source>Untick all that the filter shows</source>
        <translation>取消勾选筛选出的所有项</translation>
    </message>
    <message>
        <source>Suite</source>
        <translation>套件</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Add Case</source>
        <translation>添加用例</translation>
    </message>
    <message>
        <source>Add Function</source>
        <translation>添加函数</translation>
    </message>
    <message>
        <source>Edit Function</source>
        <translation>编辑函数</translation>
    </message>
    <message>
        <source>Edit Case</source>
        <translation>编辑用例</translation>
    </message>
</context>
<context>
    <name>layerbench::MainWindow</name>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Looking for backends…</source>
        <translation>正在查找后端…</translation>
    </message>
    <message>
        <source>%1, on each of %2 machines</source>
        <translation>%1，在 %2 台机器中的每一台上</translation>
    </message>
    <message>
        <source>A check has to wait for the run, whose times it would disturb.</source>
        <translation>校验须等运行结束后再进行，以免干扰计时。</translation>
    </message>
    <message>
        <source>Reports (%1)</source>
        <translation>报告（%1）</translation>
    </message>
    <message>
        <source>Reports</source>
        <translation>报告</translation>
    </message>
</context>
<context>
    <name>layerbench::NoteLine</name>
    <message>
        <source>more</source>
        <translation>更多</translation>
    </message>
</context>
<context>
    <name>layerbench::Notices</name>
    <message numerus="yes">
        <source>%n file(s) skipped.</source>
        <translation>
            <numerusform>已跳过 %n 个文件。</numerusform>
        </translation>
    </message>
    <message>
        <source>Skipped Files</source>
        <translation>跳过的文件</translation>
    </message>
    <message>
        <source>Show &amp;Why</source>
        <translation>查看原因(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Dismiss</source>
        <translation>忽略(&amp;D)</translation>
    </message>
    <message>
        <source>“%1” is unfinished.</source>
        <translation>“%1”尚未完成。</translation>
    </message>
    <message>
        <source>Resume Ru&amp;n</source>
        <translation>继续运行(&amp;N)</translation>
    </message>
    <message numerus="yes">
        <source>%n result(s) failed, first %1 on %2.</source>
        <translation>
            <numerusform>%n 个结果失败，首个是 %2 上的 %1。</numerusform>
        </translation>
    </message>
    <message>
        <source>Re&amp;try</source>
        <translation>重试(&amp;T)</translation>
    </message>
    <message>
        <source>The results of a run from %1 were never saved.</source>
        <translation>%1 的一次运行的结果尚未保存。</translation>
    </message>
    <message>
        <source>Recover Ru&amp;n</source>
        <translation>恢复(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>丢弃(&amp;D)</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>La&amp;ter</source>
        <translation>稍后(&amp;T)</translation>
    </message>
    <message>
        <source>Delete the results of that run for good?</source>
        <translation>是否永久删除那次运行的结果？</translation>
    </message>
</context>
<context>
    <name>layerbench::OnnxDialog</name>
    <message>
        <source>%1 leaves these sizes open. Several values, such as 64,128 or 1..64*2, make a sweep.</source>
        <translation>%1 的这些大小未定。给出多个值（如 64,128 或 1..64*2）即构成扫描。</translation>
    </message>
    <message>
        <source>Its inputs are seeded, unless you choose a .npy file with real ones.</source>
        <translation>除非选择含真实数据的 .npy 文件，否则其输入按随机种子生成。</translation>
    </message>
    <message>
        <source>Seeded: %1</source>
        <translation>按种子生成：%1</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Choose an Input</source>
        <translation>选择输入</translation>
    </message>
    <message>
        <source>NumPy arrays (*.npy);;All files (*)</source>
        <translation>NumPy 数组 (*.npy);;所有文件 (*)</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>文件 %1 不存在。</translation>
    </message>
    <message>
        <source>Give a size for %1.</source>
        <translation>请给出 %1 的大小。</translation>
    </message>
    <message numerus="yes">
        <source>%n case(s), starting with %1</source>
        <translation>
            <numerusform>%n 个用例，第一个为 %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::PreferencesDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source> GiB</source>
        <translation> GiB</translation>
    </message>
    <message>
        <source>80% of what is free</source>
        <translation>可用内存的 80%</translation>
    </message>
    <message>
        <source>&amp;Ask before a new run replaces unsaved results</source>
        <translation>新运行替换未保存的结果前先询问(&amp;A)</translation>
    </message>
    <message>
        <source>The active environment, or that of packaging/dev keras</source>
        <translation>当前激活的环境，或 packaging/dev keras 的环境</translation>
    </message>
    <message>
        <source>&amp;Time limit</source>
        <translation>时间限制(&amp;T)</translation>
    </message>
    <message>
        <source>For one backend&apos;s round of one case.</source>
        <translation>针对一个后端在一个用例上的一轮测量。</translation>
    </message>
    <message>
        <source>&amp;Memory limit</source>
        <translation>内存限制(&amp;M)</translation>
    </message>
    <message>
        <source>A case that needs more is refused before it starts.</source>
        <translation>所需内存超过此值的用例会在开始前被拒绝。</translation>
    </message>
    <message>
        <source>&amp;CPUs</source>
        <translation>CPU(&amp;C)</translation>
    </message>
    <message>
        <source>Threads are pinned to these, in this order.</source>
        <translation>线程按此顺序绑定到这些 CPU。</translation>
    </message>
    <message>
        <source>&amp;Python</source>
        <translation>Python(&amp;P)</translation>
    </message>
    <message>
        <source>Interpreters or environments with PyTorch or Keras, one per line. Several race each other.</source>
        <translation>装有 PyTorch 或 Keras 的解释器或环境，每行一个。多个会相互比拼。</translation>
    </message>
    <message>
        <source>ONNX &amp;Runtime</source>
        <translation>ONNX Runtime(&amp;R)</translation>
    </message>
    <message>
        <source>Other builds of the library, or their folders, one per line. They race the built-in one.</source>
        <translation>该库的其他构建版本或其文件夹，每行一个。它们与内置版本比拼。</translation>
    </message>
    <message>
        <source>Outside &amp;workers</source>
        <translation>外部工作进程(&amp;W)</translation>
    </message>
    <message>
        <source>Programs that speak the worker protocol, one per line. Each is a backend.</source>
        <translation>遵循工作进程协议的程序，每行一个。每个程序都是一个后端。</translation>
    </message>
</context>
<context>
    <name>layerbench::ProfilePanel</name>
    <message>
        <source>No backend of this run could time the model&apos;s nodes.</source>
        <translation>本次运行中没有后端能测量模型的节点。</translation>
    </message>
    <message>
        <source>Export &amp;Trace…</source>
        <translation>导出跟踪文件(&amp;T)…</translation>
    </message>
    <message>
        <source>Save the profiles as a trace that Perfetto opens</source>
        <translation>将性能剖析保存为 Perfetto 可打开的跟踪文件</translation>
    </message>
    <message>
        <source>Select a node that the catalogue has a layer for</source>
        <translation>请选择在目录中有对应层的节点</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>&amp;Base</source>
        <translation>基准(&amp;B)</translation>
    </message>
    <message>
        <source>A&amp;gainst</source>
        <translation>对比(&amp;G)</translation>
    </message>
    <message>
        <source>Nodes of the model</source>
        <translation>模型的节点</translation>
    </message>
    <message>
        <source>Race This &amp;Node</source>
        <translation>对比此节点(&amp;N)</translation>
    </message>
</context>
<context>
    <name>layerbench::RenameTable</name>
    <message>
        <source>Names in the chart</source>
        <translation>图表中的名称</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Show as</source>
        <translation>显示为</translation>
    </message>
</context>
<context>
    <name>layerbench::ReportViews</name>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>覆盖情况</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>耗时分解</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
</context>
<context>
    <name>layerbench::ResultListView</name>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
</context>
<context>
    <name>layerbench::ResultsPage</name>
    <message>
        <source>&amp;Measure More</source>
        <translation>追加测量(&amp;M)</translation>
    </message>
    <message>
        <source>Row per Result</source>
        <translation>每个结果一行</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Tick layers on the left and press Run, or open saved reports.</source>
        <translation>请在左侧勾选层并点击“运行”，或打开已保存的报告。</translation>
    </message>
    <message>
        <source>No result matches the filter.</source>
        <translation>没有符合筛选条件的结果。</translation>
    </message>
    <message>
        <source>A run gives a row here for each case.</source>
        <translation>运行后，每个用例在此占一行。</translation>
    </message>
</context>
<context>
    <name>layerbench::RunCommands</name>
    <message>
        <source>The artifacts are in %1</source>
        <translation>产物位于 %1</translation>
    </message>
    <message>
        <source>The run was stopped, since its journal is no longer kept. %1 %2

All that was measured is still in this window. Save it where there is room, and then resume the run.</source>
        <translation>运行日志已无法写入，运行因此停止。%1 %2

已测得的结果仍在此窗口中。请保存到有空间的位置，然后继续运行。</translation>
    </message>
</context>
<context>
    <name>layerbench::RunStatus</name>
    <message>
        <source>%1 left</source>
        <translation>剩余 %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>layerbench::SampleStrip</name>
    <message>
        <source>Samples by round</source>
        <translation>各轮采样</translation>
    </message>
    <message>
        <source>No samples</source>
        <translation>无采样</translation>
    </message>
    <message>
        <source>Median of round %1: %2</source>
        <translation>第 %1 轮的中位数：%2</translation>
    </message>
    <message>
        <source>This sample: %1</source>
        <translation>此次采样：%1</translation>
    </message>
</context>
<context>
    <name>layerbench::SelectionPanel</name>
    <message>
        <source>Not installed. %1</source>
        <translation>未安装。%1</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Optimizers</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Backends</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Variants</source>
        <translation>变体</translation>
    </message>
    <message>
        <source>Modes</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Data types</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>%1, in %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>Small</source>
        <translation>小</translation>
    </message>
    <message>
        <source>Tiny inputs, which show the overhead of a call</source>
        <translation>极小的输入，用于体现调用开销</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Shapes from well-known networks, at a small batch size</source>
        <translation>取自知名网络的形状，批大小较小</translation>
    </message>
    <message>
        <source>Large</source>
        <translation>大</translation>
    </message>
    <message>
        <source>Large batches and wide layers, which take longer to measure</source>
        <translation>大批次、宽层，测量时间更长</translation>
    </message>
    <message>
        <source>Inference</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>The forward pass in training mode, then the gradients of all weights and inputs</source>
        <translation>训练模式下的前向传播，再计算所有权重和输入的梯度</translation>
    </message>
    <message>
        <source>A loss, its gradients, and an optimizer&apos;s step</source>
        <translation>计算损失及其梯度，再执行一步优化器更新</translation>
    </message>
    <message>
        <source>In one pass over each tensor</source>
        <translation>每个张量只遍历一次</translation>
    </message>
    <message>
        <source>The same, op by op</source>
        <translation>算法相同，但逐算子执行</translation>
    </message>
    <message>
        <source>Profile each node</source>
        <translation>剖析每个节点</translation>
    </message>
    <message>
        <source>Also times each node inside the model, for the Breakdown tab</source>
        <translation>同时测量模型内部每个节点的耗时，用于“耗时分解”标签页</translation>
    </message>
    <message>
        <source>Time each layer</source>
        <translation>逐层计时</translation>
    </message>
    <message>
        <source>Also measures the layers of a built-in or Keras model alone, for the Breakdown tab</source>
        <translation>同时单独测量内置模型或 Keras 模型的各层，用于“耗时分解”标签页</translation>
    </message>
    <message>
        <source>Race each other</source>
        <translation>互相对比</translation>
    </message>
    <message>
        <source>The ticked cases take turns, and each is held against the first</source>
        <translation>勾选的用例轮流计时，每个都与第一个比较</translation>
    </message>
    <message>
        <source>Cold</source>
        <translation>冷缓存</translation>
    </message>
    <message>
        <source>Empty the caches before each call, off the clock</source>
        <translation>每次调用前清空缓存，不计入耗时</translation>
    </message>
    <message>
        <source>All weights from memory</source>
        <translation>所有权重来自内存</translation>
    </message>
    <message>
        <source>Calls go through copies of large weights, as they do in a language model&apos;s decode cases</source>
        <translation>各次调用轮流使用大型权重的副本，与语言模型的解码用例一样</translation>
    </message>
    <message>
        <source>Decode weights cached</source>
        <translation>解码权重留在缓存中</translation>
    </message>
    <message>
        <source>Decode cases too keep to one copy of their weights, which may stay in the cache</source>
        <translation>解码用例也只用一份权重，它可能留在缓存中</translation>
    </message>
    <message>
        <source>As in each case</source>
        <translation>沿用各用例的值</translation>
    </message>
    <message>
        <source>Replaces the batch size of every ticked layer and case</source>
        <translation>替换所有勾选的层和用例的批大小</translation>
    </message>
    <message>
        <source>Batch si&amp;ze</source>
        <translation>批大小(&amp;Z)</translation>
    </message>
    <message>
        <source>The variant that the others are held against</source>
        <translation>其他变体与之比较的变体</translation>
    </message>
    <message>
        <source>First variant</source>
        <translation>第一个变体</translation>
    </message>
    <message>
        <source>None, or a percentage</source>
        <translation>无，或百分数</translation>
    </message>
    <message>
        <source>Measures until it is clear whether a variant is slower than the first by more than this</source>
        <translation>持续测量，直到确定是否有变体比第一个慢超过此值</translation>
    </message>
    <message>
        <source>Gate</source>
        <translation>门禁</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>More: batch, modes, types, threads</source>
        <translation>更多：批大小、模式、类型、线程</translation>
    </message>
    <message>
        <source>Changed: %1</source>
        <translation>已更改：%1</translation>
    </message>
    <message>
        <source>One thread per physical performance core</source>
        <translation>每个物理性能核一个线程</translation>
    </message>
    <message>
        <source>Each machine&apos;s physical performance cores</source>
        <translation>每台机器的物理性能核</translation>
    </message>
    <message>
        <source>%1 for %2, </source>
        <translation>%2 为 %1，</translation>
    </message>
    <message>
        <source>usual</source>
        <translation>常用</translation>
    </message>
    <message>
        <source>Each backend&apos;s default: %1graph for the others</source>
        <translation>各后端的默认模式：%1其余为 graph</translation>
    </message>
    <message>
        <source>No backend has %1 on this machine.</source>
        <translation>本机上没有后端支持 %1。</translation>
    </message>
    <message>
        <source>No ticked backend has %1. These have it: %2.</source>
        <translation>勾选的后端均不支持 %1。支持它的有：%2。</translation>
    </message>
    <message>
        <source>No backend has found a GPU.</source>
        <translation>所有后端均未找到 GPU。</translation>
    </message>
    <message>
        <source>GPU (none)</source>
        <translation>GPU（无）</translation>
    </message>
    <message>
        <source>Tick a layer, or add a case.</source>
        <translation>请勾选层，或添加用例。</translation>
    </message>
    <message>
        <source>Tick a shape.</source>
        <translation>请勾选形状。</translation>
    </message>
    <message>
        <source>Tick a backend.</source>
        <translation>请勾选后端。</translation>
    </message>
    <message>
        <source>Tick a device.</source>
        <translation>请勾选设备。</translation>
    </message>
    <message>
        <source>Tick a mode.</source>
        <translation>请勾选模式。</translation>
    </message>
    <message>
        <source>Tick a data type.</source>
        <translation>请勾选数据类型。</translation>
    </message>
    <message>
        <source>Tick a pass.</source>
        <translation>请勾选阶段。</translation>
    </message>
    <message>
        <source>Tick an optimizer.</source>
        <translation>请勾选优化器。</translation>
    </message>
    <message>
        <source>Tick a thread count.</source>
        <translation>请勾选线程数。</translation>
    </message>
    <message>
        <source>Weights come from memory or are cached. Tick only one of the two.</source>
        <translation>权重要么来自内存，要么留在缓存中。请只勾选其中一项。</translation>
    </message>
</context>
<context>
    <name>layerbench::SiteButton</name>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>Slurm from here</source>
        <translation>从本机使用 Slurm</translation>
    </message>
    <message>
        <source>%1 (Slurm)</source>
        <translation>%1（Slurm）</translation>
    </message>
    <message>
        <source>Machines to measure on</source>
        <translation>用于测量的机器</translation>
    </message>
    <message>
        <source>The machines that Run measures on, all at once</source>
        <translation>运行时同时用于测量的机器</translation>
    </message>
    <message>
        <source>&amp;Change</source>
        <translation>更改(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Add a Machine…</source>
        <translation>添加机器(&amp;A)…</translation>
    </message>
    <message>
        <source>Machines: %1</source>
        <translation>机器：%1</translation>
    </message>
</context>
<context>
    <name>layerbench::SiteDialog</name>
    <message>
        <source>Change a Machine</source>
        <translation>更改机器</translation>
    </message>
    <message>
        <source>Add a Machine</source>
        <translation>添加机器</translation>
    </message>
    <message>
        <source>In a &amp;Slurm allocation</source>
        <translation>在 Slurm 分配的资源中(&amp;S)</translation>
    </message>
    <message>
        <source>python3 on its PATH</source>
        <translation>其 PATH 中的 python3</translation>
    </message>
    <message>
        <source>Where its system finds them</source>
        <translation>其系统查找它们的位置</translation>
    </message>
    <message>
        <source>&amp;Host</source>
        <translation>主机(&amp;H)</translation>
    </message>
    <message>
        <source>As ssh takes it, with your keys and your ~/.ssh/config. Nothing needs installing there. For Slurm, name the login node, or “local”.</source>
        <translation>按 ssh 接受的形式，使用您的密钥和 ~/.ssh/config。那里无需安装任何东西。使用 Slurm 时，请填写登录节点或“local”。</translation>
    </message>
    <message>
        <source>Options of s&amp;run</source>
        <translation>srun 的选项(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Python</source>
        <translation>&amp;Python</translation>
    </message>
    <message>
        <source>&amp;NVIDIA&apos;s libraries</source>
        <translation>NVIDIA 的库(&amp;N)</translation>
    </message>
    <message>
        <source>ONNX R&amp;untime</source>
        <translation>ONNX R&amp;untime</translation>
    </message>
    <message>
        <source>Outside &amp;workers</source>
        <translation>外部工作进程(&amp;W)</translation>
    </message>
    <message>
        <source>These are paths on that machine, one per line.</source>
        <translation>这些是该机器上的路径，每行一个。</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>移除(&amp;M)</translation>
    </message>
</context>
<context>
    <name>layerbench::SiteList</name>
    <message>
        <source>This machine is in the list already. Name another one, or tick Slurm.</source>
        <translation>本机已在列表中。请指定另一台，或勾选 Slurm。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is in the list already.</source>
        <translation>&apos;%1&apos; 已在列表中。</translation>
    </message>
</context>
<context>
    <name>layerbench::SourcesPanel</name>
    <message>
        <source>Reports</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open Folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Untick a report to hide it. Files of %1 open here too.</source>
        <translation>取消勾选即可隐藏报告。%1 的文件也可在此打开。</translation>
    </message>
</context>
<context>
    <name>layerbench::TableView</name>
    <message>
        <source>Copying…</source>
        <translation>正在复制…</translation>
    </message>
</context>
<context>
    <name>layerbench::TimePages</name>
    <message>
        <source>Kind of breakdown</source>
        <translation>分解方式</translation>
    </message>
    <message>
        <source>Nodes, inside the model</source>
        <translation>节点（模型内部）</translation>
    </message>
    <message>
        <source>Layers, each alone</source>
        <translation>各层（单独计时）</translation>
    </message>
</context>
<context>
    <name>layerbench::WarningsLink</name>
    <message numerus="yes">
        <source>%n warning(s)</source>
        <translation>
            <numerusform>%n 条警告</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::WorkerSearch</name>
    <message>
        <source>Looking for it…</source>
        <translation>正在查找…</translation>
    </message>
</context>
<context>
    <name>layerbench::Workspace</name>
    <message numerus="yes">
        <source>%n result(s)</source>
        <translation>
            <numerusform>%n 个结果</numerusform>
        </translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>Run at %1</source>
        <translation>%1 的运行</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（%2）</translation>
    </message>
</context>
</TS>
