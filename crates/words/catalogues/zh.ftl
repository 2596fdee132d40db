### yarnscope 的中文文本。属性名、AM、attempt、container、driver、executor 和 Hadoop 自己的消息保留英文。

## The language itself

language-name = 中文
language-button = 中文
language-voice = zm_yunxi

## The page around the player

page-privacy = 拖入或粘贴的内容不会离开这个浏览器。
page-about = 许可证
page-restart = 从头开始
page-no-web-gl = 实验室需要 WebGL2，而这个浏览器不支持或已将其关闭。请换用较新的 Chrome、Edge、Firefox 或 Safari，并打开图形加速。
page-too-old = 浏览器版本太旧，或已关闭 WebAssembly，无法打开此页面。
page-needs-server = 这是一个网站，需要通过 Web 服务器访问。要从磁盘直接打开，请发布为 NAME.html。
page-cannot-fetch = 无法获取
page-lost-graphics = 浏览器收回了此页面的图形资源，请刷新页面。
page-copied = 链接已复制。
page-copied-scene = 链接已复制，其中包含你的整个场景。
page-copy-by-hand = 请复制这个链接：
page-link-too-long = 场景太大，无法放进链接。请保存后分享文件。
page-too-large = 页面一次最多接受 200 个文件，合计不超过 64 MB。
page-cannot-read = 无法读取
page-tab-blocked = 浏览器拦截了演讲者视图，请允许此页面弹出窗口。
page-no-stage = 演讲者视图需要跟随一个演示。请先打开演示，再按 S。
page-cannot-explain = 解释意外中止。
page-paste = 粘贴消息…
page-paste-label = 粘贴应用的诊断信息、几行日志、一份响应、配置或 spark-submit 命令。内容不会离开这个浏览器。
page-paste-send = 解释
page-paste-cancel = 取消
page-your-bet = 猜一猜。
page-again = 再放一遍
page-bet = 猜一猜
page-quiz = 你来当调度器
page-leave-quiz = 回到故事
page-no-quiz = 这个故事里没有要做的决定。
page-challenges = 闯关
page-stories = 更多故事
page-goals = 目标
page-hint = 提示
page-next-challenge = 下一关
page-last-challenge = 这是最后一关。已通过：
page-copy-link = 复制链接
page-play = 播放
page-pause = 暂停
page-back = 后退
page-next = 前进
page-step = 下一个决定
page-why = 为什么在等？
page-close = 关闭
page-other-gates = 其他闸门
page-what-if = 如果……
page-reset = 撤销改动
page-compare = 对比
page-laboratory = 在实验室中打开
page-present = 演示
page-leave-presenter = 退出演示
page-time = 播放时间
page-theme = 深色或浅色
page-language = 中文
page-home = 文章
page-overview = 所有节拍
page-met = 已达成
page-unmet = 未达成
page-loading = 正在加载……
page-notes = 备注
page-next-click = 下一次点击
page-blank = 屏幕已黑屏
page-no-story = 这个页面里没有这个故事：
page-no-view = 链接指定的视图不存在。
page-no-lab = 这个页面发布时没有带上实验室。
page-keys = 按键
page-key-list = 空格或 K：播放。PageDown、PageUp：前后一拍。方向键：前后一个决定，演示时为前后一拍。1 到 9：回答问题，或跳到某章。[ 和 ]：前后一章。Home、End。O：所有节拍。Y：猜一猜。G：当调度器。N：闯关。R：撤销改动。C：对比。I：实验室。L：语言。T：主题。F5：演示。P：开始或退出演示。F：全屏。B：黑屏。D：指针。S：演讲者标签页。
page-typing = 正在编辑的文字

## The window

window-fetching-fonts = 正在获取中文字体……

## The file chooser

chooser-title-select-file = 打开场景或调度器配置
chooser-title-save-file = 另存为
chooser-cancel = 取消
chooser-overwrite = 覆盖
chooser-reload = 刷新
chooser-working-directory = 转到工作目录
chooser-show-hidden = 显示隐藏文件
chooser-heading-places = 位置
chooser-heading-devices = 设备
chooser-heading-removable-devices = 可移动设备
chooser-home-dir = 主目录
chooser-desktop-dir = 桌面
chooser-documents-dir = 文档
chooser-downloads-dir = 下载
chooser-audio-dir = 音乐
chooser-pictures-dir = 图片
chooser-videos-dir = 视频
chooser-selected-file = 已选文件：
chooser-file-name = 文件名：
chooser-file-filter-all-files = 所有文件
chooser-save-extension-any = 任意
chooser-open-button = 打开
chooser-save-button = 保存
chooser-cancel-button = 取消
chooser-overwrite-file-modal-text = 已存在，要覆盖吗？
chooser-err-empty-folder-name = 文件夹名不能为空
chooser-err-empty-file-name = 文件名不能为空
chooser-err-directory-exists = 已有同名文件夹
chooser-err-file-exists = 已有同名文件

## Other errors

syntax-other = 语法错误：{ $cause }
syntax-unknown-step = 未知的步骤 `{ $found }`
syntax-unknown-name = 未知的名字 `{ $found }`
telling-expected-text = 一段文字："words"，或 (en: "words", zh: "文字")

## The command line

usage-invalid-value = `{ $value }` 不能用作 { $argument } 的值
usage-unknown-argument = 没有参数 `{ $argument }`
usage-missing-argument = 缺少参数：{ $argument }
usage-conflict = { $argument } 不能和 { $other } 同时使用
usage-see-help = 详见 --help
progress-frames = 帧

## core/vocabulary

word-capacity-scheduler = 容量调度器
word-cluster = 集群
word-node = 节点
word-queue = 队列
word-user = 用户
word-active-user = 活跃用户
word-app = 应用
word-job = 作业
word-task = 任务
word-request = 请求
word-heartbeat = 心跳
word-memory = 内存
word-vcores = 核
word-label = 节点标签
word-diagnostics = 诊断信息
word-preemption = 资源抢占
word-reservation = 预留
word-minimum-allocation = 最小分配单位
word-maximum-allocation = 最大分配单位
word-guarantee = 保证容量
word-maximum = 最大容量
word-user-limit = 用户资源使用上限
word-am-limit = AM 上限
word-am-percent = AM 比例
word-minimum-percent = 最低百分比
word-factor = 系数
word-weight = 权重
word-round-up = 向上取整
word-round-down = 向下取整
word-used = 已用
word-free = 空闲
word-believed = 账面用量
word-overshoot = 超出
word-capacity = 容量
word-current = 当前容量
word-share = 份额
word-cap = 封顶
word-base = 基数
word-limit = 上限
word-passed = 通过
word-exempt = 豁免
word-failed = 未通过
word-granted = 已分配
word-reserved = 已预留
word-refused = 暂不分配
word-rejected = 提交被拒
word-waiting = 等待中
word-activated = 已激活
word-running = 运行中
word-finished = 已结束
word-killed = 被 kill
word-crashed = 运行失败
word-preempted = 被抢占
word-lost = 随节点丢失
verdict-no-nodes = 没有可用节点
verdict-max-parallel-apps = 受限于 max-parallel-apps
verdict-queue-am-limit = 受限于队列 AM 上限
verdict-user-am-limit = 受限于用户 AM 上限
verdict-queue-maximum = 将超过队列最大容量
verdict-user-limit = 超过用户资源使用上限
verdict-no-room = 节点空间不足
verdict-max-apps = 应用数已满
verdict-max-apps-per-user = 该用户的应用数已满
verdict-queue-stopped = 队列已停止
verdict-unknown-queue = 没有这个叶子队列
verdict-maximum-allocation = 超过最大分配单位
verdict-access-denied = 没有权限
verdict-placement-rejected = 被放置规则拒绝
verdict-label-denied = 无法使用该节点标签
verdict-invalid-request = 请求不合法
verdict-not-activated = 尚未激活
verdict-awaiting-heartbeat = 等待心跳
verdict-node-excluded = 节点被排除
verdict-unhealthy-nodes = 有节点不可用
verdict-configuration-refused = 配置被拒绝
verdict-other-scheduler = 不是容量调度器
verdict-not-scheduler = 与调度器无关
verdict-unmodelled = 未模拟的因素
verdict-undecided = 证据不足
verdict-within-limits = 未触及上限
verdict-yarn11396 = 队列漏记了用户的用量
verdict-books-disagree = 队列的账目对不上
gate-nodes-exist = 集群有节点
gate-parallel-apps = 并行应用数
gate-queue-am-limit = 队列 AM 上限
gate-user-am-limit = 用户 AM 上限
gate-queue-maximum = 队列最大容量
gate-user-limit = 用户资源使用上限
gate-node-room = 节点剩余空间
vocabulary-node-registered = 有节点注册了吗？
vocabulary-may-one-more = 还能再运行一个应用吗？
vocabulary-within-queues-am = 在队列 AM 上限之内吗？
vocabulary-within-users-am = 在用户 AM 上限之内吗？
vocabulary-within-queues-maximum = 在队列最大容量之内吗？
vocabulary-still-within-user = 还在用户资源使用上限之内吗？
vocabulary-does-fit-node = 有节点放得下吗？
vocabulary-registered = 已注册
vocabulary-needed = 至少需要
vocabulary-admitted = 已放行
vocabulary-would-use = 将用到
vocabulary-limit = 最大容量
vocabulary-holds = 已用
vocabulary-needs = 需要
vocabulary-most-free = 最多空闲
vocabulary-no-nodemanager-registered = 还没有 NodeManager 注册到集群
vocabulary-may-run-at = { $queue } 最多同时运行 { $limit } 个应用，现在已有 { $amount } 个
vocabulary-am-would-bring = 算上它的 AM，{ $queue } 的 AM 一共要用 { $amount }，超过了队列 AM 上限 { $limit }
vocabulary-am-would-bring-ams = 算上它的 AM，{ $user } 在 { $queue } 的 AM 一共要用 { $amount }，超过了用户 AM 上限 { $limit }
vocabulary-next-container-would = 再分配一个 container，{ $queue } 就会用到 { $amount }，超过最大容量 { $limit }
vocabulary-already-holds-above = { $user } 在 { $queue } 已用 { $amount }，超过了用户资源使用上限 { $limit }
vocabulary-needs-one-node = 它需要单个节点上有 { $amount }，而最空闲的节点只剩 { $limit }

## core/naming

unit-seconds-after = {" "}秒
duration-seconds = { $total_s } 秒
duration-minutes = { $minutes } 分钟
duration-hours = { $hours } 小时
duration-minutes-seconds = { $minutes } 分 { $seconds } 秒
duration-hours-minutes = { $hours } 小时 { $minutes } 分
axis-seconds = 秒
axis-minutes = 分
axis-hours = 时

## core/error

error-did-you-mean = 是否应为 `{ $name }`？
error-expected-one = 应为以下之一：{ $candidates }

## core/policy/wording

wording-queue-use = 队列已用
wording-active-use = 活跃用户已用
wording-weights = 权重和
wording-partition = 分区
wording-reach = 当前最多可用
wording-even-part = 均分
wording-own-limit = 用户自身的额度
wording-rounded-up = ，向上取整
wording-rounded-down = ，向下取整
wording-queue-uses-only = 因为队列只用了 { $used }
wording-no-user-active = 因为没有活跃用户
wording-factor-off-1 = 因为系数已关闭（−1）
wording-nothing-guaranteed = 因为没有保证容量
wording-label-shared = 因为这个标签是共享的
wording-but-at-most = 但不超过 100%
mark-comma = ，

## core/scene/capacity

capacity-not = `{ $text }` 不是{ $forms }
capacity-capacity-such-25 = 合法的容量，例如 25、"2w" 或 "[memory=4096,vcores=4]"

## core/scene/check/cluster

cluster-minimum-allocation-above = 最小分配单位 { $minimum } 大于 `maximum_allocation_{ $unit }`（{ $maximum }）
cluster-nodes-more-than = { $nodes_so_far } 个节点超过了上限 { $max_nodes }
cluster-node-mb-below = 节点只有 { $memory_mb } MB，小于最小分配单位 { $minimum } MB
cluster-node-vcores-below = 节点只有 { $vcores } 核，小于最小分配单位 { $minimum }

## core/scene/check/labels

labels-cannot-label-hadoop = { $name } 不能用作标签：Hadoop 只接受最多 { $max_name_chars } 个 ASCII 字母、数字、`-` 和 `_`，且要以字母或数字开头
labels-each-label-needs = 每个标签都要有自己的名字，{ $name } 不行
labels-labels-more-than = { $count } 个标签超过了上限 { $max_labels }
labels-labels-times-queues = 标签数乘以队列数和应用数超过了上限 { $max_label_figures }
labels-out-range-label = `{ $path }` 在标签 `{ $label }` 上的 { $size } 超出范围：百分比应在 0 到 100 之间
labels-cannot-use-label = `{ $path }` 不能使用标签 `{ $label }`，因为它的父队列不能使用
labels-default-label-not = `{ $path }` 的默认标签 `{ $label }` 不在它的 `accessible_labels` 里
labels-must-absolute-capacities = `{ $path }` 要么在所有分区上都用绝对值容量，要么都不用，而 `{ $label }` 与其他分区不一致
labels-children-mix-percentages = `{ $path }` 的子队列在标签 `{ $label }` 上混用了百分比和权重
labels-0-label-children = `{ $path }` 在标签 `{ $label }` 上的容量是 0，它的子队列也必须是 0
labels-capacities-children-label = `{ $path }` 的子队列在标签 `{ $label }` 上的容量之和是 { $sum }，不是 100

## core/scene/check

check-needs-name = `{ $field }` 需要一个名字
check-name-longer-than = 这个名字超过了 { $max_name_chars } 个字符的上限
check-name-control-character = 名字 { $name } 含有控制字符，或者首尾有空格
check-must-finite-number = `{ $field }` 必须是不小于 0 的有限数，不能是 { $value }
check-must-at-least = `{ $field }` 至少是 { $low }，不能是 { $value }
check-above-limit = `{ $field }` 是 { $value }，超过了上限 { $high }

## core/scene/check/placement

placement-there-more-than = 规则数超过了上限 { $max_rules }
placement-creates-queues-legacy = `{ $path }` 以旧方式自动创建队列，不能再列出子队列
placement-template-only-settings = 模板里只能写配置，不能有 `name`、`path` 或 `queues`
placement-legacy-template-modelled = `{ $parent }` 的旧式模板只模拟百分比容量，不能是 { $capacity }
placement-flexible-template-needs = `{ $parent }` 的灵活模板需要 "1w" 这样的权重，不能是 { $capacity }
placement-only-flexible-parent = 只有灵活的 `parent_template` 才能继续创建队列
placement-rules-path-empty = 规则的路径 `{ $path }` 里有一段是空的
placement-rules-queue-not = 规则指向的队列 `{ $full }` 不是叶子队列
placement-leaf-rules-cannot = `{ $full }` 是叶子队列，规则里的 `{ $path }` 不能放在它下面
placement-rules-queue-does = 规则指向的队列 `{ $fixed }` 不存在或有歧义，也没有父队列会创建它

## core/scene/check/release

release-no-weights-capacities = 不支持用权重作容量，而 { $queue } 用了
release-only-whole-minimum = 只支持整数的最低百分比，而 { $queue } 用了小数
release-no-flexible-auto = 不支持灵活的队列自动创建
release-no-absolute-capacity = 不允许在有资源的父队列下出现绝对值为 0 的容量，而 { $queue } 正是如此
release-only-queue-mappings = 只支持 `queue-mappings`，它表达不了第 { $value } 条规则
release-hadoop-3-3 = Hadoop 3.3 { $lacking }
release-play-3-4 = 请按 "3.4" 或 "3.5" 模拟

## core/scene/check/settings

settings-maximum-capacity-below = `{ $path }` 的最大容量 { $maximum } 低于它的容量 { $capacity }，永远达不到保证容量
settings-maximum-capacity-above = `{ $path }` 的最大容量 { $maximum } 超过了 100
settings-hadoop-ignores-maximum = `{ $path }` 的容量不是绝对值，Hadoop 会忽略它的最大容量 { $maximum }
settings-hadoop-ignores-maximum-capacity = `{ $path }` 的容量是绝对值，Hadoop 会忽略它的最大容量 { $maximum }
settings-minimum-user-limit = `{ $path }` 的最低百分比 { $percent } 超过了 100
settings-capacity-out-range = `{ $path }` 的容量 { $capacity } 超出范围：百分比应在 0 到 100 之间，权重在 0w 到 10000w 之间，资源量不小于 0
settings-maximum-capacity-must = `{ $path }` 的最大容量 { $maximum } 必须是 0 到 100 的百分比、表示不限的 -1，或绝对值
settings-1-turns-off = -1 表示关闭这项限制
settings-weight-must-from = `{ $user }` 的权重不能小于 0，现在是 { $weight }

## core/scene/check/standing

standing-group-after-doubling = 带有 `after`、`delay_ms` 或 `doubling_ms` 的任务组不能一开始就在运行

## core/scene/check/steps

steps-there-nothing-play = 没有可以模拟的内容：请写上 `queues`（或 `config`）和 `steps`
steps-step-needs-queues = 这一步需要队列：请写上 `queues` 或 `config`
steps-there-no-node = 没有节点 { $node }：节点从 1 开始编号，目前加入了 { $nodes } 个
steps-node-already-lost = 节点 { $node } 已经失联
steps-set-steps-changes = `Set` 步骤和节点变动的次数乘以队列数，超过了上限 { $max_queue_refreshes }
steps-unknown-label = 未知的标签 `{ $label }`
steps-task-above-maximum = { $size } { $unit } 的任务超过了 `{ $path }` 的最大分配单位 { $most } { $unit }
steps-label-not-among = 标签 `{ $label }` 不在 `{ $path }` 的 `accessible_labels` 里
steps-ms-must-above = `ms` 必须大于 0
steps-runs-duration-passes = 这次运行的模拟时长超过了 { $max_days } 天的上限
steps-there-already-app = 已经有一个叫 `{ $app }` 的应用
steps-there-more-than = 应用数超过了上限 { $max_apps }
steps-name-one = 请指明以下之一：{ $paths }
steps-unknown-queue = 未知的队列 `{ $queue }`
steps-queue-name-ambiguous = 队列名 `{ $queue }` 有歧义
steps-parent-auto-created = `{ $queue }` 是自动创建队列的父队列，不接受应用
steps-parent-queue-only = `{ $queue }` 是父队列，只有叶子队列才接受应用
steps-apps-ask-more = 应用申请的 container 总数超过了上限 { $max_tasks }
steps-task-above-maximum-allocation = { $size } { $unit } 的任务超过了最大分配单位 { $maximum } { $unit }
steps-ask-less-raise = 请少申请一些，或者调高 `{ $setting }`
steps-task-above-maximum-allocation-which = { $size } { $unit } 的任务超过了最大分配单位：受最大的节点所限，它只有 { $node } { $unit }
steps-hadoop-would-refuse = Hadoop 会拒绝这个 `Set`：它调低了 `{ $path }` 的最大分配单位
steps-hadoop-would-refuse-set = Hadoop 会拒绝这个 `Set`：
steps-set-names-each = `Set` 要用完整的 `path` 指明每个队列，例如 "root.a"
steps-set-cannot-add = `Set` 不能添加队列；请写出每个子队列自己的 `path`
steps-unknown-queue-path = 未知的队列路径 `{ $path }`
steps-root-always-whole = root 总是拥有整个集群，不能设置它的容量
steps-group-can-only = 任务组只能跟在更早的组之后（从 1 开始编号），{ $group } 不是这样的组
steps-fraction-must-from = `fraction` 必须在 0 到 1 之间，不能是 { $fraction }
steps-app-not-been = 应用 `{ $app }` 还没有提交
steps-unknown-app = 未知的应用 `{ $app }`

## core/scene/check/tree

tree-queue-tree-name = 队列树里的队列用 `name`；`path` 只用在 `Set` 里
tree-queue-name-cannot = 队列名 `{ $name }` 不能含有点号、逗号或 `${"{"}`
tree-there-two-queues = 有两个队列都叫 `{ $path }`
tree-queues-nested-past = 队列的嵌套超过了 { $max_depth } 层的上限
tree-there-more-than = 队列数超过了上限 { $max_queues }
tree-cannot-running-while = 父队列 `{ $stopped }` 已停止，`{ $path }` 不能处于运行状态
tree-must-at-least = `{ $field }` 至少是 1，不能是 { $own }
tree-maximum-allocation-above = `{ $path }` 的最大分配单位 { $own } 超过了集群的 { $most }
tree-weight-above-which = `{ $user }` 在 `{ $path }` 的权重 { $weight } 超过了 { $most }，即 100 除以最低百分比 { $percent }
tree-lower-weight-queues = 请调低权重，或调低队列的最低百分比
tree-maximum-capacity-above = `{ $path }` 的最大容量 { $shown } 超过了父队列的 { $above }
tree-maximum-capacity-below = `{ $path }` 的最大容量 { $shown } 低于它的容量 { $capacity }
tree-children-mix-capacity = `{ $path }` 的子队列混用了不同的容量写法：请统一使用百分比、权重或绝对值
tree-children-must-all = `{ $path }` 和它的子队列要么都用绝对值容量，要么都不用
tree-children-sum-above = `{ $path }` 的子队列合计 { $sum }，超过了它自己的 { $own }
tree-capacity-0-children = `{ $path }` 的容量是 0，它的子队列也必须是 0
tree-capacities-children-sum = `{ $path }` 的子队列容量之和是 { $percent }，不是 100
tree-has = { $name } 是 { $capacity }
tree-none = { $name } 未设置

## core/scene/derived

derived-no-earlier-run = 这个文件前面没有叫 `{ $name }` 的运行
derived-runs-take-more = 各次运行从别处继承的步骤和队列超过了上限 { $max_inherited }
derived-cannot-tell-what = 无法判断这次运行改了什么
derived-every-number-must = `{ $field }` 里的数都必须是有限数
derived-change-queue-needs = 修改队列时要写出它的 `path`，例如 "root.etl"
derived-unknown-queue = 未知的队列 `{ $path }`

## core/scene/load

load-scenes-files-pass = 场景的文件合计超过了 { $most_mb } MB 的上限
load-not-scene = { $name } 不是场景文件
load-list-needs-at = 这个列表里至少要有一次运行
load-includes-nested-past = `Include` 的嵌套超过了 { $max_depth } 层的上限
load-includes-itself-cycle = `{ $name }` 循环包含了它自己
load-scene-more-than = 场景里的运行次数超过了上限 { $max_runs }
load-there-already-run = 已经有一次叫 `{ $name }` 的运行
load-run-either-queues = 一次运行里 `queues` 和 `config` 只能写一个
load-user-limit-factor = user_limit_factor 为 -1 表示不限制，这从 Hadoop 3.4 起才成立
load-name-release-hadoop = 请指明版本，例如 `hadoop: "3.5"`

## core/scene/patch

patch-was-made-another = 它是为这个故事的另一个版本生成的

## core/scene/punctuation

punctuation-full-width-marks = 全角符号不是标记语法，会原样显示
punctuation-did-you-mean = 是否应为 `{ $plain }`？

## core/scene/queue

queue-what-queue-guaranteed = 队列在父队列中的保证容量：可以是百分比、与同级队列相比的权重，或绝对值。
queue-most-queue-may = 队列最多能占用的资源，即使集群还有空闲也不能超过。
queue-one-user-may = 单个用户最多可使用队列保证容量的多少倍，-1 表示不限制。
queue-however-many-users = 无论有多少活跃用户，每个用户的份额都不低于这个百分比。
queue-fraction-queue-ams = 队列中可用于运行 AM 的资源比例，超出后新应用会停在 ACCEPTED 状态。
queue-multiplies-users-limit = 该用户在队列中的资源使用上限会乘以这个权重。
queue-how-many-apps = 同时运行的应用数上限，超出的应用会停在 ACCEPTED 状态。
queue-how-many-apps-may = 队列中运行和等待的应用总数上限，超出后提交会被拒绝。
queue-whether-oldest-app = 先满足最早提交的应用（fifo），还是占用资源最少的应用（fair）。
queue-stopped-queue-rejects = 队列停止后不再接受新应用，已有的应用继续运行。
queue-keeps-queues-containers = 禁止抢占这个队列的 container。
queue-most-memory-one = 这个队列中单个 container 最多可申请的内存。
queue-most-vcores-one = 这个队列中单个 container 最多可申请的核数。
queue-node-labels-queues = 队列中的应用可以申请的节点标签，* 表示全部。
queue-label-request-names = 请求没有指定标签时使用的节点标签。
queue-what-queue-guaranteed-parents = 队列在带这个标签的节点上，占父队列的保证容量。
queue-most-queue-may-hold = 队列在带这个标签的节点上最多能占用的资源。
queue-fraction-queues-guarantee = 队列在这个标签上的保证容量中，可用于运行 AM 的比例。

## core/scene/release

release-hadoop-not-modelled = 不模拟 Hadoop { $text }：请写 "3.3"、"3.4" 或 "3.5"

## core/scene/rule_text

rule-text-neither-u-user = `{ $entry }` 既不是 u:USER:QUEUE，也不是 g:GROUP:QUEUE
rule-text-not-valid-json = 不是合法的 JSON：{ $cause }
rule-text-no-list-rules = 其中没有 `rules` 列表
rule-text-rule = 第 { $number } 条规则{ $cause }
rule-text-no = 缺少 `{ $field }`
rule-text-cannot-match-groups = 不能用 `*` 匹配用户组
rule-text-unknown-type = 的类型 `{ $other }` 无法识别
rule-text-unknown-policy = 的 policy `{ $other }` 无法识别
rule-text-unknown-fallbackresult = 的 fallbackResult `{ $other }` 无法识别

## core/scene/shelf

shelf-scene-must-stand = 这个场景不能依赖其他文件，但它引用了 { $name }

## core/scene/syntax

syntax-scene-runs-cannot = 写了 `runs` 的场景不能再有自己的 `{ $field }`
syntax-move-into-run = 请把它移到某个 `Run(...)` 里
syntax-there-no-version = 没有版本 0
syntax-write-version = 请写 `version: { $version }`
syntax-scene-version-newer = 这个场景是版本 { $version }，而这个 yarnscope 最高只能读版本 { $version_too }
syntax-update-yarnscope = 请升级 yarnscope
syntax-in = （在 `{ $outer }` 中）
syntax-unknown-field = 未知的字段 `{ $found }`{ $outer }
syntax-missing-field = 缺少字段 `{ $field }`{ $outer }
syntax-field-given-twice = 字段 `{ $field }` 写了两次
syntax-not-scene = 这不是场景文件
syntax-scene-starts-scene = 场景以 `Scene(version: 2,` 开头；`yarnscope new` 可以生成一个
syntax-nested-too-deeply = 嵌套太深：上限是 { $max_depth } 层
syntax-number-cannot-negative = 这个数不能是负数
syntax-not-name-scene = 场景的这个位置不能用 `{ $word }` 这样的名字
syntax-names-underscores = 名字里要用下划线：`{ $word }`
syntax-needs-fields-name = `{ $word }` 前面缺少字段名
syntax-each-value-follows = 每个值前面都要写名字，例如 `Wait(ms: 6000)`
syntax-expected-whole-number = 这里应是不带单位的整数
syntax-fields-name-gives = 单位写在字段名里：`ms: 1500`、`memory_mb: 4096`
syntax-ron-needs-plain = RON 在这里需要半角的标点和空格

## core/scene/telling

telling-unknown-language-cn = 未知的语言 `cn`：中文是 `zh`

## core/scene/value

value-number = 数字
value-whole-number-within = 范围之内的整数
value-percentage-such-25 = 25 这样的百分比、2w 这样的权重，或 [memory=4096,vcores=4] 这样的资源量（不模拟混合写法）
value-leaf-queues-policy = 叶子队列的策略 fifo 或 fair
value-running-stopped = RUNNING 或 STOPPED

## core/sim/apps

apps-no-app-been = 还没有提交过应用 `{ $name }`

## core/sim/log

log-grants-more-than = 分配了超过 { $max_containers } 个 container
log-makes-more-than = 做了超过 { $max_entries } 次调度决定
log-scheduler-examine-apps = 让调度器检查应用和队列超过 { $max_work } 次
log-run-too-large = 这次运行规模太大：到 { $now_ms } ms 时已经{ $excess }
log-shorten-wait-steps = 请缩短 `Wait` 步骤，或少提交一些应用和任务

## core/sim/nodes

nodes-node-not-joined = 节点 { $number } 还没有加入

## core/sim/queues

queues-there-no-queue = 没有队列 `{ $path }`

## core/sim/setup

setup-run-too-long = 这次运行太长，心跳数多得无法计算
setup-shorten-wait-steps = 请缩短 `Wait` 步骤，或加大 `heartbeat_ms`

## core/sim/submission

submission-task-above-maximum = `{ $app }` 的任务（{ $request }）超过了 `{ $path }` 的最大分配单位 { $most }
submission-ask-less-raise = 请少申请一些，或调高队列的 `maximum_allocation_mb`、`maximum_allocation_vcores`
submission-task-asks-label = `{ $app }` 的任务申请了标签 `{ $label }`，而 `{ $path }` 不能使用它
submission-add-queues-accessible = 请把它加入队列的 `accessible_labels`

## core/source

source-not-text = 这不是 { $name } 文本
source-save-file-utf = 请把文件保存为 UTF-8
source-cannot-read = 无法读取 { $name }：{ $cause }
source-larger-than-limit = { $name } 超过了 { $limit_mb } MB 的上限

## film/artwork

artwork-cannot-use-image = 无法使用图片 { $name }：{ $cause }
artwork-written-anew-passes = 重新写出后超过了 { $max_image_mb } MB 的上限
artwork-megapixels-above-limit = 它有 { $megapixels } 百万像素，超过了上限 { $max_megapixels }

## film/artwork/raster

raster-format-save-png = 它是 { $name } 格式；请保存为 PNG、JPEG 或 SVG
raster-cut-short = 文件不完整
raster-side-1-pixels = 它的尺寸是 { $width } × { $height }；每边应为 1 到 { $max_side_px } 像素
raster-damaged = 文件已损坏（{ $cause }）

## film/artwork/vector

vector-not-png-jpeg = 它不是 PNG、JPEG 或 SVG 文件
vector-paints-itself-over = 它重复涂盖自身的次数超过了上限 { $max_coats }
vector-holds-html-which = 它含有无法绘制的 HTML；请导出为纯文本的 SVG，或导出为 PNG
vector-image = 它内嵌的一张图片有问题：{ $cause }
vector-links-svg-may = 它链接到 { $link }，而 SVG 不能引用外部内容
vector-only-png-jpeg = 只能绘制 PNG 和 JPEG
vector-nested-past-limit = 它的嵌套超过了 { $max_depth } 层的上限
vector-more-than-limit = 它的元素数超过了上限 { $max_elements }

## film/frame/banner

banner-figures = 数字所属：{ $label }
banner-what-if = 假设推演
banner-articles-formula = 采用文章中的公式
banner-our-proposed-fix = 采用我们提议的修复

## film/frame/card/callout

callout-callout-points-at = 标注“{ $words }”指向的东西没有画出来

## film/frame/card/image

image-callout-part-image = 有一个标注落在图片被裁掉的部分

## film/frame/card

card-card = 这张卡片
card-card-2 = 卡片“{ $title }”
card-more-than-stage = { $card }的 { $things } 太多，画面放不下

## film/frame/card/qr

qr-link-too-long = 链接太长，它的二维码在会场里扫不出来

## film/frame/flaws

flaws-runs-off-stage = “{ $text }”超出了画面
flaws-shape-at-runs = 位于 { $bounds }, { $other_bounds } 的图形超出了画面
flaws-font-lacks-u = 字体里没有 { $character }（U+{ $other_character }）；请用 --font 另外提供一个
flaws-only-px-high = “{ $text }”只有 { $size } 像素高

## film/frame/panel/apps

apps-of = 共 { $count } 个，显示 { $most_apps } 个
apps-apps-queue = 队列 { $name } 里的应用
apps-am-too-large = AM 申请得太大
apps-there-too-many = 应用数已满
apps-rejected = 提交被拒：{ $cause }
apps-holds = 占用 { $used }
apps-holds-waits = 占用 { $used }；{ $next } 在等待
apps-no-am = AM 起不来：{ $reason }
apps-waits-am-container = 在等 AM 的 container
apps-apps-queue-admits = 队列 { $name } 能接收多少应用
apps-but-never-more = 但不会超过队列的总数
apps-one-more-rejected = 再多一个，提交就会被拒绝
apps-percent = × 比例
apps-factor = × 系数
apps-per-user = 每个用户
apps-now = 当前
apps-apps = { $name } 的应用数

## film/frame/panel/limits

limits-before = 此前{" "}
limits-minimum-allocation = 单位 { $unit }；最小分配 { $step }
limits-memory-vcores-count = 内存，单位 { $unit }；vcore 也参与比较
limits-limit = { $name } 的上限
limits-limit-article-hadoop = { $name } 的上限：文章 → Hadoop 3
limits-am-limit-queue = 队列 { $name } 的 AM 上限
limits-am-limit = { $name } 的 AM 上限

## film/frame/panel

panel-in = 单位 { $unit }

## film/frame/panel/preemption

preemption-preemption = 资源抢占
preemption-off = 未开启
preemption-nothing-ever-taken = 已分配的资源不会被收回
preemption-round-every = 每 { $interval } 秒检查一轮
preemption-mark-excess = 标记多占的部分
preemption-wait = 等待 { $wait } 秒
preemption-s = { $left } 秒
preemption-kill-if-still = 仍有需要才杀掉

## film/frame/panel/queue

queue-guarantee-queue = 队列 { $name } 的保证容量
queue-all-nodes-together = 所有节点的内存
queue-from-own-parents = 来自上级队列
queue-fraction-dropped = = { $exact }，小数部分舍去
queue-weight = 按权重 { $weight } 分 { $whole }
queue-set-amount = 按绝对值配置
queue-how-far-queue = 队列 { $name } 最多能用多少
queue-all-users-together = 所有用户加起来也不能超过它
queue-by-all-users = 所有用户合计
queue-wanted = 申请后
queue-next-request = 再加上下一个请求
queue-queue = 队列 { $name }

## film/frame/panel/record

record-two-sets-books = 两本账
record-queue-record = 队列 { $queue } 里 { $name } 的记录
record-new = 新建
record-attempts-queue = 队列里的 attempt 数
record-not-made-yet = 还没有创建
record-deleted = 已删除
record-app-own-count = 应用 { $app } 自己的账
record-apps-own-count = { $count } 个应用自己的账
record-containers-running = 运行中的 container

## film/frame/part/nodes

nodes-1-node = 1 个节点
nodes-nodes = { $count } 个节点
nodes-full = ，已占满
nodes-free = ，空闲 { $free }
nodes-marked-preemption = { $count } 个被标记待抢占，共 { $total }
nodes-marked = { $count } 个被标记
nodes-colour-by-attempt = 按 attempt 着色：
nodes-padlock-node-reserved = 挂锁：节点已预留，等凑够 { $total }
nodes-reserved = 预留 { $total }

## film/frame/part/queue_rows

queue-rows-more-queues-hold = 另外 { $count } 个队列共用 { $used }
queue-rows-borrowed = 借入
queue-rows-lent = 借出
queue-rows-holds = 已用{" "}
queue-rows-wait = ，{ $waiting } 个在等

## film/frame/part/user_rows

user-rows-really-holds = 实际占用{" "}
user-rows-only-reserved = （其中预留 { $reserved }）
user-rows-queues-record = 队列的账
user-rows-deleted = ✗ 已删除
user-rows-says = 账上{" "}
user-rows-more-users = 另外 { $count } 个用户
user-rows-hold = 合计{" "}

## film/frame/picture

picture-too-long-place = “{ $whole }”太长，在画面上放不下

## film/frame/shot/chart

chart-record = 账上
chart-more = 其余 { $count } 个
chart-am-fails = AM 失败

## film/frame/shot/cluster

cluster-memory = { $total } 内存

## film/frame/shot/formula/am_limits

am-limits-what-queue-could = 队列当前最多能用到
am-limits-queues-guarantee = 队列的保证容量
am-limits-but-never-above = ，但不能超过队列 AM 上限
am-limits-admitted = 已放行 { $admitted }，{ $app } 还要 { $asked }
am-limits-admitted-2 = 已放行 { $admitted }
am-limits-ams = AM
am-limits-vcores-decide = 由 vcore 决定：

## film/frame/shot/formula/both

both-article = 文章

## film/frame/shot/formula/sharing

sharing-nobody-asking-nothing = 没有人在申请，不用切分
sharing-floor = 下限

## film/frame/shot/formula/user_limit

user-limit-memory-drawn-vcores = 图中是内存；vcore 也参与比较
user-limit-shared-labels-nodes = 共享标签的全部节点
user-limit-queues-maximum = 队列的最大容量

## film/frame/shot/ring

ring-scheduler = 调度器
ring-node-offers = 节点 { $number } 空闲 { $free }
ring-must-wait = 继续等待
ring-unreserved = （不含预留）
ring-within-what-other = 在其他队列剩下的资源之内吗？

## film/frame/shot/scheduler

scheduler-everyone-else = 其他用户
scheduler-queue = {"  "}队列{" "}
scheduler-goes-first-runs = 先启动，管理作业
scheduler-follow-do-work = 随后申请，负责干活
scheduler-tasks = 任务

## film/frame/shot/timeline

timeline-waited = 等待时长
timeline-more-apps = 另有 { $left_out } 个应用

## film/frame/shot/vessels

vessels-own-borrowed = 自己的，另借入 { $borrowed }
vessels-own = 自己在用
vessels-lent = 借给 { $to }
vessels-waiting = { $count } 个请求已等 { $waited }
vessels-waiting-2 = { $count } 个在等

## film/frame/view

view-no-label = 无标签

## film/story/director

director-time-passes = 过了一会儿，

## film/story/facts

facts-word-bar-needs = `{ $text }` 是一个词，而条形图需要数字
facts-bar-from-0 = 条形的长度应在 0 到 10^15 之间，不能是 { $figure }
facts-not-comparison = `{ $claim }` 不是比较式
facts-write-alice-limit = 请写成 `alice.limit = 2048` 的形式，=、!=、<、<=、>、>= 两边要有空格
facts-at-ms = 在 { $t_ms } ms 时，`{ $left }` 是 { $text }
facts-and-is = { $help }，`{ $right }` 是 { $text }
facts-false = `{ $claim }` 不成立
facts-sides-do-not = `{ $claim }` 的两边无法比较
facts-names-no-value = `{ $text }` 不是任何值的名字
facts-name-user-app = 先写用户、应用、队列或 `cluster`，再写字段：`alice.limit`
facts-times-not-one = `:{ $format }` 只用于时间，`{ $field }` 不是时间
facts-sizes-not-one = `:{ $format }` 只用于资源大小，`{ $field }` 不是
facts-names-more-than = `{ $name }` 同时是好几样东西的名字
facts-write = 请写 `{ $one }:{ $name }` 或 `{ $other }:{ $name }`
facts-user-app-queue = 用户、应用或队列
facts-run-no-time = 这次运行没有设置钟点
facts-set-one-earlier = 请在前面的步骤里设置：`Clock("02:00")`
facts-field-cluster = 集群字段
facts-field-queue = 队列字段
facts-field-user = 用户字段
facts-field-app = 应用字段
facts-not-been-submitted = `{ $name }` 还没有提交

## film/story/facts/times

times-no-at-ms = 在 { $t_ms } ms 时，`{ $name }` 还没有 `{ $field }`
times-starts-when-am = 它从 AM 申请任务时开始计算
times-starts-apps-first = 它从应用的第一个任务开始计算
times-starts-when-app = 它从应用提交且未被拒绝时开始计算
times-not-time-run = `@{ $when }` 不在那次运行的时间范围内
times-write-now-from = 请写 `@now`，或 `@0s` 到 `@{ $end_s }s` 之间的时间
times-min = {" "}分钟
times-h = {" "}小时

## film/story/figure/listing

listing-there-no-lines = 没有第 { $first } 到 { $last } 行
listing-file-lines = 这个文件共 { $count } 行
listing-line-passes-limit = 第 { $number } 行超过了 { $max_line_chars } 个字符的上限
listing-code-more-than = 这段代码超过了 { $limit } 行的上限
listing-choose-part-first = 请用 `first_line` 和 `last_line` 选取一部分
listing-first-line-from = `first_line` 应在 1 到 { $last_line_number } 之间
listing-last-line-code = `last_line` 只用于来自 `file` 的代码
listing-code-not-both = 代码只能写 { $fields }，不能两个都写
listing-text-file = `text` 或 `file`
listing-code-needs-text = 代码需要 `text` 或 `file`
listing-before-before-file = `before` 或 `before_file`
listing-code-empty = 这段代码是空的
listing-code-same-before = 改动前后的代码完全相同
listing-there-no-line = 这张卡片上没有第 { $number } 行可以高亮
listing-lines-numbered-from = 它的行号是 { $first } 到 { $last }

## film/story/figure

figure-not-time-day = { $time } 不是钟点
figure-write-02-00 = 请写成 "02:00" 或 "23:59:30"
figure-qr-code-holds = 二维码只能容纳 1 到 { $max_bytes } 字节的链接
figure-cannot-make-qr = 无法生成二维码：{ $cause }

## film/story/figure/settings

settings-not-hadoops-files = 不在 Hadoop 的配置文件中
settings-these-two-runs = 这两次运行开始时的配置完全相同
settings-these-runs-differ = 这两次运行有 { $count } 项配置不同，超过了一张卡片 { $max_changes } 项的上限
settings-not-set = （未设置）

## film/story/fork

fork-script = 原场景
fork-what-if = 假设

## film/story/library

library-outside-scenes-folder = { $name } 不在场景所在的目录里
library-copy-code-there = 请把代码复制到那个目录或它的子目录里
library-storys-images-code = 故事里的图片和代码合计超过了 { $max_total_mb } MB 的上限
library-not-colour = { $colour } 不是颜色
library-write-e8590c = 请写成 "#E8590C" 的形式

## film/story

story-nothing-show = { $name } 没有可以展示的内容
story-give-card-run = 请加一张 `Card`，或一次不是 `Offstage` 的运行

## film/story/names

names-unknown = 未知的{ $kind } `{ $name }`
names-several-queues-called = 有多个队列都叫 `{ $name }`
names-write-full-path = 请写完整路径，例如 `{ $path }` 或 `{ $other_path }`

## film/story/narration

narration-refusal-waits = { $app } 的 { $what } [refusal|只能等]：
narration-stays-refusal-accepted = { $app } 停在 [refusal|ACCEPTED]：
narration-no-node-registered = 还没有节点注册。
narration-cluster-one-node = 集群只有一个节点，共 *{ $size }*。
narration-cluster-nodes-all = 集群有 { $count } 个节点，共 *{ $size }*。
narration-node-room-now = 节点 { $node } 腾出了空间，{ $app } 的 { $what } [pass|分配成功]。
narration-nothing-counted-against = { $user } 账上的用量还是 0，{ $what } [pass|分配]到节点 { $node }。
narration-had-not-above = { $user } 此前用了 { $used }，没有超过当时的 { $limit }，{ $what } [pass|分配成功]，上限随之变为 [limit|{ $now }]。
narration-had-not-above-limit = { $user } 此前用了 { $used }，没有超过上限 [limit|{ $limit }]，{ $what } [pass|分配]到节点 { $node }。
narration-refusal-waits-user = { $app } 的 { $what } [refusal|只能等]：数字虽然没有超限，用户上限这一关还是没有放行 { $user }。
narration-refusal-waits-would = { $app } 的 { $what } [refusal|只能等]：*{ $queue }* 将用到 { $used }，而其他队列只给它剩下 [limit|{ $limit }]。
mark-stop = 。
narration-where-does-limit = 这个上限从哪来？这里起作用的是[@cap|*天花板*]：单个用户最多能用多少。
narration-yarn-counts-whole = YARN 只认整格，所以要[@round|*向上取整*]。
narration-times-weight-limit = 再乘以 { $user } 的权重 { $weight }，[@limit|就是上限]：[limit|{ $limit }]。
narration-where-does-limit-come = 这个上限从哪来？这里起作用的是*份额*：队列由正在申请的用户分。
narration-was-refusal-rejected = { $app } 提交时就[refusal|被拒绝]了，并没有在排队。
narration-containers-hold-no = 集群共 { $size }，已分配 *{ $used }*，没有请求被卡住。
narration-node-reports-failed = 节点上报：{ $app } 的 { $am } 已经失败。
narration-time-up-refusal = 时间到，{ $app } 的 { $what } [refusal|被抢占]，让出 { $size }。
narration-time-up-marked = 时间到，{ $count } 个被标记的 container [refusal|被抢占]。
narration-ends-which-frees = { $app } 的 { $what } 结束，释放 { $size }。
narration-containers-end-free-their = { $count } 个 container 结束，释放内存。
narration-apps-submitted-together = 同时提交了 { $count } 个应用。
narration-submits-queue-needs = { $user } 向队列 *{ $queue }* 提交 { $app }，{ $am } 需要 { $size }。
narration-stays-refusal-accepted-2 = { $app } 停在 [refusal|ACCEPTED]。
narration-refusal-rejected-submitted = { $app } 一提交就[refusal|被拒绝]了。
narration-pass-activated-waits = { $app } [pass|已激活]，等待分配 { $am }。
narration-finished = { $app } 运行结束。
narration-queues-refreshed-new = 刷新队列，新配置生效。
narration-made-refusal-fail = 让 { $app } 的 { $am } [refusal|异常退出]。
narration-refusal-killed = { $app } [refusal|被 kill]。
narration-started-asks = { $app } 的 { $am } 启动完毕，开始申请 { $what }：{ $size }。
narration-node-too-little = 节点 { $node } 的空闲内存不够，{ $app } 先把它*预留*下来。
narration-containers-refusal-marked = { $count } 个 container [refusal|被标记]为待抢占，还剩 { $wait } 秒。
narration-refusal-marked-preemption = { $app } 的 { $what } [refusal|被标记]为待抢占，还剩 { $wait } 秒。
narration-queue-refusal-deletes = 队列[refusal|删掉了] { $user } 的记录，可是还有 { $size } 没释放。
narration-cluster-grows-guarantees = 集群扩大到 *{ $size }*，保证容量和各项上限随之重新计算。
narration-node-refusal-lost = 节点 { $node } [refusal|失联]，上面运行的 container 也一起丢失。
narration-starts-new-attempt = { $app } 开始新的 attempt。
narration-node-refusal-no = 节点 { $node } [refusal|放不下] { $app } 的 { $what }。
narration-node-heartbeat-refusal = 节点 { $node } 的这次心跳[refusal|没能分配] { $app } 的 { $what }。
narration-waits-behind = { $app } 的 { $what } [refusal|只能等]：排在前面的 { $other } 的请求放不下，整个队列都停住了。

## film/story/script

script-text-at-most = 一段文字最多 { $longest_text } 个字符
script-these-notes-no = 这些备注前面没有任何一步
script-put-notes-after = 请把 `Notes` 放在它所属的 `Say`、`Watch`、`Ask` 或 `Card` 之后
script-voice-no-beat = 这个 `Voice` 前面没有属于它的一步
script-put-one-voice = 每个 `Say`、`Watch`、`Ask` 或 `Card` 之后最多放一个 `Voice`
script-hold-lasts-from = 停顿应在 0 到 { $longest_hold_s } 秒之间
script-until-no-wait = `Until` 后面没有可以播放的 `Wait`
script-stops-inside-next = 它会停在下一个 `Wait` 的中途，请把它放在那个 `Wait` 之前
script-there-no-between = { $from_ms } ms 到 { $to_ms } ms 之间没有发生 `{ $wanted }`
script-lengthen-next-wait = 请加长下一个 `Wait`，或用 `yarnscope trace` 看看实际发生了什么

## film/story/script/material

material-beat = 第 { $number } 步：{ $cause }
material-callout-at-x = 位于 x { $x }、y { $y }，宽 { $width }、高 { $height } 的标注不在图片范围内
material-give-fractions-image = 请用占图片的比例（0 到 1）表示，原点在左上角
material-run-cards-alone = 只有卡片的运行没有可以对比的配置
material-name-both-runs = 请指明两次运行：`settings: (from: "before", to: "after")`
material-bars-share-one = 各条形共用一个刻度，但这里的单位分别是 { $one } 和 { $other }
material-callout-no-beat = 这个标注不属于任何一步
material-put-before-say = 请把它放在 `Say`、`Watch`、`Ask` 或 `Hold` 之前；卡片有自己的 `callouts`
material-beat-at-most = 一步最多有 { $most_callouts } 个标注
material-there-no-node = 没有节点 { $node }
material-nodes-numbered-from = 节点的编号是 1 到 { $count }
material-callout-points-at = 一个标注只能指向一样东西
material-give-node-queue = 请给出 `node`、`queue`、`user`、`term` 或 `app`，或者 `app` 加上 `container: Task(3)`
material-no-running-container = 在 { $t_ms } ms 时，`{ $name }` 没有正在运行的 container `{ $which }`
material-card-at-most = 一张卡片的 { $things } 最多 { $most } 项
material-card-not-both = 一张卡片里 `{ $one }` 和 `{ $other }` 只能写一个
material-card-words-needs = 纯文字的卡片需要 `title`
material-fill-callouts-card = `fill` 和 `callouts` 只用于带 `image` 的卡片
material-image-fills-frame = 图片铺满画面后，没有位置再放 `lines`

## film/story/words

words-text-no-closing = 这段文字里的 `{ $opener }` 缺少对应的 `{ $closer }`
words-write-character-itself = 要显示这个字符本身，请写 `{ $opener }{ $opener }`

## operator/config/capacities

capacities-not-unit-write = 它不认识单位 `{ $unit }`，应写作 Mi、Gi 或 Ti
capacities-resource-called-memory = 这种资源的名字是 `memory`
capacities-there-white-space = 方括号的前后有空白
capacities-queue-no-maximum = { $cause }；队列因此没有自己的最大容量
capacities-queue-guaranteed-0 = { $cause }；队列的保证容量因此是 0 MB
capacities-white-space-around = 取值的中间或前后有空白，这里按去掉空白处理

## operator/config/configuration

configuration-configuration-does-not = 配置文件里没有集群规模，暂按 --nodes { $count }x{ $size_gb }g{ $more } 计算
configuration-no-queues-root = { $name } 里没有队列：未设置 { $prefix }root.queues
configuration-give-capacity-scheduler = 请提供 capacity-scheduler.xml，Ambari、Cloudera Manager 或 EMR 的导出文件，或 /ws/v1/cluster/scheduler 的返回
configuration-these-queues-rest = 这些队列依赖 legacy-queue-mode.enabled=false，yarnscope 不模拟这种模式
configuration-hadoop-may-well = Hadoop 很可能可以加载它们。在旧模式下：{ $cause }
configuration-queues-those-scheduler = 队列取自 /scheduler 的返回，其中没有全局上限、放置规则和最小分配单位；这些在 /scheduler-conf 和 yarn-site.xml 里
configuration-see-nodes-yarn = 参见 --nodes 和 --yarn-site
configuration-with-samples = { $name }（示例应用）

## operator/config/element

element-not-valid-json = 这不是合法的 JSON：{ $kind }
element-xmls-entities-expand = 这个 XML 的实体展开后过大
element-xml-nested-past = 这个 XML 的嵌套超过了 { $max_xml_depth } 层
element-xml-ends-before = 这个 XML 的元素还没闭合，文件就结束了
element-xml-uses-unknown = 这个 XML 用到了未知的或外部的实体；外部实体一律不读取
element-not-valid-xml = 这不是合法的 XML：应该是半角符号的位置出现了 U+{ $letter }
element-not-valid-xml-2 = 这不是合法的 XML：{ $cause }

## operator/config/features/allocation

allocation-above-clusters-unless = { $size } 超过了集群的上限 { $most }，除非 yarn-site.xml 调高了 yarn.scheduler.maximum-allocation-{ $unit }；参见 --yarn-site
allocation-resources-such-memory = memory-mb=4096,vcores=2 这样的资源量

## operator/config/features/labels

labels-percentage-from-0 = 百分比应在 0 到 100 之间
labels-requests-go-wait = 请求会发往标签 `{ $label }`，没有 --nodes 2x16g@{ $label } 这样的节点就会一直等待

## operator/config/features/placement

placement-parents-own-auto = 父队列自己的 auto-queue-creation-v2.template 没有提到这个标签
placement-legacy-json = legacy 或 json
placement-hadoop-3-3 = Hadoop 3.3 不支持 JSON 规则
placement-mapping-rule-format = mapping-rule-format 是 json
placement-mapping-rule-format-not = mapping-rule-format 不是 json

## operator/config/forms

forms-template-whose-values = 这是一个模板，其中的值还没有填入
forms-render-first-take = 请先渲染模板，或从 ResourceManager 所在的机器上取文件
forms-curly-quotes-no = 文件里有编辑器或网页带来的弯引号或不换行空格，这里按 ASCII 字符处理
forms-text-outside-xml = XML 之外还有文字，或 `<?xml` 之前有空白，这里已略去

## operator/config/forms/xml

xml-outside-any-property = 它不在任何 <property> 里，Hadoop 会忽略
xml-not-property-hadoop = <{ $tag }> 不是 <property>，Hadoop 会忽略
xml-property-inside-another = <property> 嵌套在另一个里面，Hadoop 会丢掉外层中写在它之前的内容
xml-second-one-property = 同一个 <property> 里有第二个 <{ $wanted }>，以后一个为准
xml-not-hadoop-ignores = <{ $tag }> 不是 <{ $wanted }>，Hadoop 会忽略这个配置项
xml-no-hadoop-ignores = 缺少 <{ $wanted }>，Hadoop 会忽略

## operator/config/forms/yaml

yaml-not-valid-yaml = 这不是合法的 YAML：{ $info }
yaml-yaml-nested-past = 这个 YAML 的嵌套超过了 { $max_depth } 层
yaml-yamls-aliases-expand = 这个 YAML 的别名展开后过大

## operator/config/notes

notes-hadoop-would-refuse = Hadoop 会拒绝这个文件，无法启动；这里仍照常模拟
notes-misspelt-misplaced-tags = 标签拼错或位置不对，这里按 Hadoop 的读法处理
notes-odd-white-space = 含有不可见或形似的字符，Hadoop 会把它们当作名字的一部分，配置因此不生效
notes-amounts-hadoop-cannot = Hadoop 读不懂这些资源量，会直接略过
notes-without-one-configuration = 所有配置项必须放在同一个 <configuration> 里，否则 Hadoop 会拒绝；这里已自动补上
notes-values-assumed-from = classification 只是覆盖 EMR 自带的配置，其余按以下默认值计算
notes-values-assumed-from-dataprocs = 这些属性只是覆盖 Dataproc 自带的配置，其余按以下默认值计算
notes-values-assumed-from-hadoops = 文件里没有列出队列，按 Hadoop 自带配置文件的以下取值计算
notes-default-label-none = 配置了默认标签，但没有节点带这个标签
notes-settings-hadoop-does = 这些配置在当前条件下不生效
notes-played-hadoop-3 = 这里按 Hadoop 3.4 和 3.5 的行为模拟，3.3 与此不同；请用 --hadoop 或场景里的 `hadoop` 指明版本
notes-misspelt-keys-which = 配置项拼写有误，Hadoop 会忽略
notes-keys-lack-root = 配置项缺少 `root.`，Hadoop 会忽略
notes-settings-queue-does = 配置了不存在的队列：它不在任何 `queues` 列表里
notes-lines-not-key = 这些行不是 key=value 格式
notes-queues-whose-app = 队列的应用数上限取整后为 0，提交的应用都会被拒绝；请为其设置 maximum-applications
notes-maximum-am-resource = maximum-am-resource-percent 是比例，0.2 表示 20%，而这些值大于 1
notes-values-neither-true = 取值既不是 true 也不是 false，Hadoop 会使用默认值
notes-duplicate-keys-where = 配置项重复，以最后一次出现的值为准
notes-duplicate-keys-lose = 配置项重复，前面的值标记了 `final`，以前面的为准
notes-leaf-settings-parent = 这些配置只对叶子队列生效，写在父队列上不会被继承
notes-keys-hadoop-3 = Hadoop 3.5 不识别的配置项
notes-settings-yarnscope-does = yarnscope 不模拟这些配置，已略去
notes-included-files-not = 不会读取 include 的文件，请把其中的配置直接写进来
notes-schedulers-own-keys = 不会从 --yarn-site 读取容量调度器自己的配置项
notes-see-also = 另请留意：{ $of_reader }
notes-more = 另有 { $more } 项
mark-comma-2 = 、
notes-line = 第 { $listed } 行
notes-lines = 第 { $listed } 行
notes-lines-more = 第 { $listed } 行等 { $count } 处
notes-name-why = { $name }：{ $why }
notes-place-name = { $place }：{ $name }
notes-did-you-mean = { $place }：{ $name }，是否应为 `{ $likely }`？

## operator/config/queues

queues-hadoops-defaultresourcecalculator-dominantresourcecalculator = Hadoop 的 DefaultResourceCalculator 或 DominantResourceCalculator
queues-root-cannot-running = root 已停止，`root.{ $name }` 不能处于运行状态
queues-white-space-alone = 只有空白的一项会被当作名字为空的队列，这里已略去
queues-queues-pass-limit = 队列超过了 { $max_depth } 层或总共 { $max_queues } 个的上限

## operator/config/release

release-hadoop-3-3-only = Hadoop 3.3 只支持按队列设置这一项
release-3-3-ignores = 3.3 会忽略这一项
release-3-3-1 = 在 3.3 中 -1 并不表示不限制

## operator/config/reply

reply-cluster-runs-scheduler = 这个集群用的是 { $name } Scheduler
reply-yarnscope-models-capacity = yarnscope 只模拟容量调度器

## operator/config/revision

revision-not-xml = 它不是 XML
revision-other-settings-overrule = 它的其他配置会覆盖 { $names }
revision-cannot-change-keep = 无法在保留其余内容的前提下修改 { $path }：{ $cause }
revision-write-new-name = 请写到一个新文件，再手工合并改动

## operator/config/settings

settings-cannot-expand = 无法展开 { $key }：{ $cause }
settings-if-file-template = 如果这个文件是模板，请先渲染
settings-value-holds-which = 取值里有 { $odd }，Hadoop 不把它当作空白；这里按空白处理
settings-value-holds = 取值里有 { $odd }
settings-which-not = { $key } 的值是 `{ $shown }`，而这里需要：{ $wanted }
settings-not-set-file = 这个文件里没有设置 `${"{"}{ $name }{"}"}`
settings-refer-one-another = 其中的 `${"{"}...{"}"}` 互相引用，没有尽头

## operator/config/site

site-holds-no-hadoop = { $name } 里没有 Hadoop 配置

## operator/config/sizes

sizes-write-6x16g-6x16384m = 请写成 6x16g，带核数写成 6x16384m,8，带标签写成 2x16g@LABEL
sizes-write-alice-ops = 请写成 alice=ops,dev
sizes-write-10x4g-10x4096m = 请写成 10x4g，带核数写成 10x4096m,2
sizes-write-2g-2048m = 请写成 2g，带核数写成 2048m,2
sizes-write-90s-10m = 请写成 90s、10m 或 2h，最长 { $max_days } 天

## operator/config/spark

spark-spark-submit-line = spark-submit 命令超过了 { $max_line_kb } kB 的上限
spark-quote-spark-submit = spark-submit 命令里有引号没有闭合
spark-not-spark-submit = 这不是 spark-submit 命令
spark-write-spark-submit = 请写成 --spark-submit "spark-submit --executor-memory 4g job.jar"
spark-which-not = { $name } 的值是 `{ $text }`，而这里需要：{ $wanted }
spark-size-spark-takes = Spark 接受的大小，即整数加单位，例如 4g 或 1536m
spark-whole-number = 整数
spark-fraction = 小数
spark-job-does-not = 这个作业不在 YARN 上运行：它的 --master 不是 yarn
spark-what-not-given = 未给出的参数取 Spark 的默认值，spark-defaults.conf 里可能另有设置。YARN 会把每个大小向上取整到最小分配单位的整数倍。
spark-cluster-client = cluster 或 client
spark-driver-am-cluster = driver 就是 AM（cluster 模式）：{ $heap_mb } MB + { $overhead_mb } MB overhead = { $memory_mb } MB。
spark-driver-runs-outside = driver 不在 YARN 上运行（client 模式）。AM：{ $heap_mb } MB + { $overhead_mb } MB overhead = { $memory_mb } MB。
spark-mb-mb-overhead = { $heap_mb } MB + { $overhead_mb } MB overhead
spark-off-heap = 堆外内存
spark-python = Python 内存
spark-dynamic-allocation-taken = 动态分配按上限 { $count } 个计算。
spark-dynamic-allocation-no = 动态分配没有设置上限，作业申请的数量可能不止 { $count } 个。
spark-executors-each-mb = executor 共 { $count } 个，每个 { $sum } = { $memory_mb } MB，{ $vcores } 核。
spark-job-also-asks = 作业还申请了 GPU 等资源，yarnscope 不模拟这些资源，作业等待的原因可能正是它们。
spark-am-by-log = AM：{ $memory_mb } MB（取自日志）。
spark-am-assumed = 日志里没有 AM 的大小，按 { $memory_mb } MB 计算；见 --driver-memory。
spark-executors-by-log = Executor（取自日志）：{ $count } 个，每个 { $memory_mb } MB（含额外开销），{ $vcores } 个 vcore。

## operator/config/startup

startup-above-queues-maximum = { $default_s } 秒超过了队列的最长生命周期 { $longest_s } 秒
startup-parents-policy-utilization = 父队列只能用 utilization 或 priority-utilization，fifo 和 fair 只适用于叶子队列
startup-not-whole-number = 取值不是整数

## operator/config/xml_edit

xml-edit-root-not-configuration = 它的根元素不是 <configuration>
xml-edit-property-cannot-changed = 这个配置项无法单独修改

## operator/explain/advice

advice-wait-one-queues = 可以等队列里的某个应用结束、调小 AM，或调大队列的 { $prefix }maximum-am-resource-percent（要给任务留出空间）。
advice-raise-queues-user = 可以调大队列的 user-limit-factor 或 { $prefix }maximum-am-resource-percent，或者换一个用户提交。
advice-raise-queues-user-limit = 可以调大队列的 user-limit-factor；如果有多个活跃用户，则调大 minimum-user-limit-percent。
advice-raise-maximum-capacity = 可以调大该队列或其父队列的 { $prefix }maximum-capacity，或者等队列里的作业结束。
advice-starts-when-another = 等别的应用结束后它就会启动。想同时运行更多应用，可以调大队列、父队列或用户的 max-parallel-apps。
advice-no-queue-setting = 改队列配置没有用。请查看 `yarn node -list -all` 和 NodeManager 的日志。
advice-room-comes-when = 只有其他作业结束或被 kill、发生资源抢占，或者增加节点，才会腾出空间。修改上限不会释放正在运行的 container。
advice-either-queue-no = 要么队列在标签 { $label } 下没有容量，要么没有运行中的节点带这个标签。请在该队列及其各级父队列（包括 root）上设置 accessible-node-labels.{ $label }.capacity，并查看 `yarn node -list -showDetails`。
advice-either-queues-capacity = 要么队列的 capacity、maximum-capacity 或 AM 比例为 0，要么所有运行中的节点都带了标签。请查看 `yarn queue -status 队列名` 和 `yarn node -list -showDetails`。
advice-vcores-bind-not = 起限制作用的是 vcores 而不是内存；使用 DominantResourceCalculator 时会这样。
advice-binds-which-yarnscope = 起限制作用的是 { $name }，yarnscope 不模拟这种资源。请少申请一些，或给队列多分一些。
advice-nodes-labelled = （标签为 { $label } 的节点）
advice-tested-value-run = 想得到经过模拟验证的取值，请运行：yarnscope explain 配置文件 --nodes ... --queue ...
advice-settle-save-resourcemanagers = 要确定原因，请保存 ResourceManager 的 /ws/v1/cluster/scheduler，再对该文件运行 explain。
advice-cause-diagnostics-row = 原因在应用页面的 Diagnostics 一栏：yarn application -status { $app } | yarnscope explain -
advice-cluster-runs-fair = 这个集群用的是 Fair Scheduler（公平调度器），yarnscope 只模拟容量调度器。

## operator/explain/census

census-disks-too-full = 它的磁盘太满或已损坏。请清理这些目录，或调大 yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage。改队列配置没有用。
census-such-node-takes = 这样的节点不会接收 container，各队列的上限也随集群一起缩小。请查看 `yarn node -status 节点` 和 NodeManager 的日志；最常见的原因是磁盘已满。
census-no-node-running = 没有正在运行的节点，集群没有任何资源。
census-nodes-unhealthy = { $all } 个节点中有 { $unhealthy } 个不健康（UNHEALTHY）。
census-nodes-lost = { $all } 个节点中有 { $lost } 个失联（LOST）。
census-nodes-unhealthy-lost = { $all } 个节点中有 { $unhealthy } 个不健康（UNHEALTHY），{ $lost } 个失联（LOST）。
census-one-reports = 其中一个节点报告：{ $report }
census-nodes-running = 有 { $running } 个节点在运行。
census-mb-use-mb = 已用 { $used_mb } MB，空闲 { $free_mb } MB。
census-emptiest-mb-free = 最空闲的节点还剩 { $most_mb } MB。
census-apps-wait-mb = 应用还在等待 { $pending_mb } MB。
census-nodes-alone-do = 只看节点无法判断应用为什么等待，还需要它的诊断信息或各队列的数据。
census-simulate-these-nodes = 要模拟这些节点，还需要队列配置：yarnscope explain 配置文件 { $options }

## operator/explain/logs/activated

activated-see-yarn-node = 请查看 `yarn node -list -all` 和 `yarn cluster --list-node-labels`，或者改用其他标签。
activated-limit-below-guarantee = 这个上限低于保证容量 { $guarantee_mb } MB，说明有多个用户在平分队列，或者系数小于 1。请查看 minimum-user-limit-percent、user-limit-factor 和该用户的权重。
activated-last-node-tried = 最后尝试的节点
activated-app-blacklisted-am = 应用把 { $name } 列入了黑名单，AM 不能在那里运行。
activated-follows-am-failed = 这通常是因为之前的 AM 在该节点上失败过：请查看上一个 attempt 的日志，以及 yarn.resourcemanager.am-scheduling.node-blacklisting-disable-threshold。AM 需要其他节点有空间。
activated-am-asks-certain = AM 指定了节点或机架，{ $name } 不在其中。
activated-check-those-nodes = 请确认那些节点在运行且有空间，或者去掉请求里的位置要求。yarnscope 不模拟数据本地性。
activated-am-never-borrows = AM 不会借用 { $name } 这类带标签的节点，而它自己的分区一直没有空间。
activated-give-am-label = 可以给 AM 指定该标签，或者在它自己的分区里腾出空间。
activated-scheduler-chose-but = 调度器选中了 { $name }，但没能创建 container。
activated-see-resourcemanagers-log = 请查看 ResourceManager 的日志，并确认它能解析该节点的主机名。
activated-node-was-empty = 该节点是空的，说明 AM 比它还大，或者不能使用它。请调小 AM，或确认更大的节点上有空间。
activated-room-other-nodes = 其他节点的剩余空间
activated-how-large-am = AM 有多大（含 overhead）？可以用 --am 指定。
activated-look-again-if = 请再看一次。如果一直如此，请用 `yarn node -list -showDetails` 确认节点在运行，并且有节点放得下这个 AM。
waits-queue-holds = 队列已用 { $used }，保障容量是 { $guarantee }，最大容量是 { $most }。
waits-ask-for-smaller = 如果单个 container 就已接近上限，请调小它。
waits-am-asks-for = AM 申请的 container 大小是 { $size }。
waits-fetch-nodes = 想知道还剩多少，请保存 ResourceManager 的 /ws/v1/cluster/nodes，或保存一份快照。

## operator/explain/logs/casebook

casebook-since-been-killed = 它后来被 kill 了，或者已经失败。
casebook-no-app-still = 到这段内容结束时，没有应用还在等待。
casebook-apps-running-does = 有 { $running } 个应用处于 RUNNING。从这里看不出它们是否还在等 container，ResourceManager 的 /ws/v1/cluster/apps 里有这些信息。
casebook-only-first-apps = 只跟踪了前 { $most_cases } 个应用和信息，之后的 { $left_out } 行被略去了。请截取一部分日志。
casebook-app-accepted-every = 应用处于 ACCEPTED。每个应用在 AM 运行之前都是这个状态，它说明不了等待的原因。
casebook-no-app-submitted = 这是 ResourceManager 的日志，里面没有提交任何应用。
casebook-apps-waiting = 日志结束时有 { $waiting } 个应用在等 AM。

## operator/explain/logs/commands

commands-queue-stopped-rejects = 队列已停止，新应用会提交被拒。
commands-queue-holds-guarantee = 队列已用到保证容量的 { $shown }%。
commands-parents-against-maximum = 这相当于父队列的 { $held_shown }%，而最大容量是 { $most }%。
commands-stopping-just-over = 用量刚超过保证容量就不再增长，是单个用户受限于 user-limit-factor=1 的典型表现。
commands-maximum-holds-nothing = 队列的最大容量没有起限制作用，但 AM 上限、用户资源使用上限或集群已满仍有可能。
commands-node-runs-free = 节点运行正常，共 { $total }，空闲 { $free }。只看一个节点无法判断应用为什么等待。
commands-node = 节点状态为 { $state }。{ $report }
commands-app-accepted-list = 应用处于 ACCEPTED，列表里看不出它为什么等待。

## operator/explain/logs/not_activated

not-activated-queues-am-limit = 队列 AM 上限
not-activated-users-am-limit = 用户 AM 上限
not-activated-only-first-app = 上限为 0 时只有第一个应用能启动，AM 比例再大，乘出来也还是 0。
not-activated-paste-whole-message = 请粘贴完整的诊断信息，包括 Details 部分。
not-activated-am-would-take = 这个 AM 会超出队列可用于 AM 的份额：请查看 fair-scheduler.xml 里的 maxAMShare。
not-activated-am-would-take-queue = 这个 AM 会超出该队列或其父队列的上限：请查看 fair-scheduler.xml 里的 maxResources。
not-activated-last-node-tried = 最后尝试的节点剩余资源不够，放不下这个 AM。
not-activated-user-queue-runs = 该用户或队列运行的应用数已达上限：请查看 fair-scheduler.xml 里的 maxRunningApps。
not-activated-am-asks = AM 申请的是 { $asked }。
not-activated-queue-may-hold = 队列最多可用 { $most }。
not-activated-app-accepted-no = 应用处于 ACCEPTED，却没有诊断信息。被 max-parallel-apps 挡住的应用没有诊断信息；2.8 之前的版本则从来不写。

## operator/explain/logs/notices

notices-look-at-ams = 请查看 AM 的日志：yarn logs -applicationId { $app } -am 1
notices-am-container-scheduler = AM 已经拿到了 container，问题不在调度器。
notices-app-not-waiting = 应用并不是在排队：它的 AM 拿到了 container，随后运行失败。
notices-am-unmanaged-client = 这是 unmanaged AM：它由客户端启动，不占用 container。
notices-look-at-clients = 请查看客户端的日志。
notices-app-not-reached = 应用还没有到达调度器：ResourceManager 还在保存它的状态，或者在续期它的 token。
notices-see-resourcemanagers-log = 请查看 ResourceManager 的日志和它的 state store。
notices-am-runs-wait = AM 已在运行，等待的是 { $tasks }。原因很可能在调度器：用户资源使用上限、队列最大容量，或者节点空间不足。
notices-if-nothing-pending = 如果那里没有待分配的请求，说明 { $tasks } 已拿到 container，只是起不来或连不上 AM：请查看它们的日志。
notices-executors = executor
notices-taskmanagers = TaskManager
notices-warning-held-nothing = 这条警告没有挡住任何应用：有个 AM 超过了{ $limit }，但作为第一个应用被放行了。第二个应用就要等待。
notices-client-counted-0 = 客户端看到的 NodeManager 数量为 0，集群没有任何资源。
notices-node-unhealthy = 节点不健康：{ $report }
notices-node-lost-heartbeats = 节点已失联：它不再发送心跳。
notices-node-unhealthy-2 = 节点不健康。
notices-smaller-than-minimum = 它比最小分配单位还小。请调大它的 yarn.nodemanager.resource.memory-mb 或 .cpu-vcores。
notices-resourcemanager-turned-nodemanager = ResourceManager 拒绝了一个 NodeManager 的注册。
notices-resourcemanager-did-not = 连不上 { $server } 上的 ResourceManager。
notices-check-runs-yarn = 请确认它在运行，并且每个节点的 yarn-site.xml 都设置了 yarn.resourcemanager.hostname。
notices-resourcemanager-refused-configuration = ResourceManager 拒绝了这份配置：{ $quotation }
notices-see = 请查看 { $prefix }{ $keys }。
notices-find-line-run = 要找到出错的那一行，请运行：yarnscope check capacity-scheduler.xml
notices-only-am-percent = 想同时运行第二个应用，请调大队列的 maximum-am-resource-percent，或调小 AM。
notices-check-host-files = 如果设置了 yarn.resourcemanager.nodes.include-path，这台主机必须列在该文件里，并且不能列在 .exclude-path 的文件里。改好后执行 `yarn rmadmin -refreshNodes`。

## operator/explain/logs/rejections

rejections-app-was-rejected = 应用提交被拒，并不是在排队：{ $cause }。
rejections-queue = 队列 { $name }{" "}
rejections-queue-2 = 该队列
rejections-settings-behind-limit = 算出这个上限所用的配置
rejections-limit-0-comes = 上限为 0，是因为队列的 capacity 为 0，或者小到按比例分得的 maximum-applications 取整后为 0。请设置队列自己的 maximum-applications，或调大 capacity。
rejections-user = 该用户
rejections-already-apps-queue = { $name } 在队列里已有 { $count } 个应用，达到了单个用户的上限
rejections-limit-queues-maximum = 这个上限等于队列的 maximum-applications × minimum-user-limit-percent ÷ 100 × user-limit-factor。调大其中一项后重新提交。
rejections-here-comes-0 = 这里算出来不大于 0。在 Hadoop 3.4 之前，user-limit-factor 设为 -1 就会这样。
rejections-queue-already-apps = 队列里已有 { $count } 个应用，达到了上限
rejections-wait-some-end = 可以等一些应用结束，或设置队列的 maximum-applications；默认值是全局上限乘以队列的占比。
rejections-cluster-many-apps = 集群的应用总数达到了上限
rejections-raise-yarn-scheduler = 可以调大 yarn.scheduler.capacity.maximum-applications。
rejections-set-state-queue = 请把该队列及其父队列的 state 设为 RUNNING。
rejections-yarnscope-limits-config = 可以用 `yarnscope limits 配置文件` 或 `mapred queue -list` 列出队列。队列名区分大小写；Hadoop 3.3 之前只能写最后一级的名字。
rejections-shares-name-another = { $name }与别的队列重名
rejections-give-full-path = 请写出从 root 开始的完整路径。
rejections-parent-only-leaf = { $name }是父队列，只有叶子队列才能接收应用
rejections-submit-one-children = 请提交到它的某个子队列。
rejections-does-not-exist = { $name }不存在
rejections-not-leaf-queue = { $name }不是叶子队列
rejections-may-not-use = { $who } 无权使用这个优先级
rejections-ask-lower-one = 请调低优先级，或查看队列的 acl_application_max_priority。
rejections-may-not-submit = { $who } 无权向{ $name }提交应用
rejections-add-user-group = 请把该用户或其所在的组加入该队列或某个父队列的 acl_submit_applications。`mapred queue -showacls` 会列出该用户可以提交到哪些队列。
rejections-placement-rules-gave = 放置规则没有给它指定队列
rejections-see-queueplacementpolicy-fair = 请查看 fair-scheduler.xml 里的 queuePlacementPolicy。
rejections-see-queue-mappings = 请查看 queue-mappings 或 mapping-rule-json，以及该用户在 ResourceManager 主机上所属的组。它的日志里有具体的规则。
rejections-queue-does-not = 它的队列不存在，也无法自动创建
rejections-see-parents-auto = 请查看父队列的 auto-queue-creation-v2.enabled 和 .max-queues，或 auto-create-child-queue.enabled 和 .max-queues。
rejections-for = （{ $asked }）
rejections-of = {" "}{ $most }
rejections-request-was-refused = 请求{ $asked }不被接受：它超过了最大分配单位{ $most }。
rejections-ask-less-raise = 请调小请求，或调大 { $setting }；它还受队列自己的最大分配单位和最大节点的限制。
rejections-asks-less-than = 它申请的资源是负数
rejections-queues-own-maximum = { $allowed } 来自队列自己的 maximum-allocation，或者是最大的 NodeManager 的规格。请调大它，或调小请求。
rejections-clusters-configured-high = 集群配置的 { $configured } 已经够大。
rejections-at-too-low = { $setting }（{ $configured }）也不够大。
rejections-may-not-use-label = { $name }不能使用标签 { $label }
rejections-add-accessible-node = 请把 { $label } 加入该队列及其父队列的 accessible-node-labels，并分别设置 accessible-node-labels.{ $label }.capacity。
rejections-cluster-no-label = 集群里没有标签 { $label }
rejections-see-yarn-cluster = 请查看 `yarn cluster --list-node-labels`；可以用 `yarn rmadmin -addToClusterNodeLabels` 添加标签。
rejections-asks-node-label = 它指定了节点标签，但集群没有启用标签
rejections-drop-label-set = 请去掉标签，或设置 yarn.node-labels.enabled。
rejections-node-label-expression = 它的节点标签表达式不合法
rejections-request-may-name = 一个请求只能指定一个标签，而且不能同时指定主机或机架。
rejections-no-queue-setting = 改队列配置没有用。请修正客户端提交的内容后重新提交。
rejections-app-was-rejected-since = 应用提交被拒：fair-scheduler.xml 里该队列的 maxResources 中，AM 需要的某种资源为 0。
rejections-it-is-the-am = 它是在提交时被拒绝的，所以过大的是 AM，调小任务没有用。

## operator/explain/plan/now

now-mb = { $app }（{ $memory_mb } MB）
now-ams-way = 占着名额的 AM：{ $listed }。
now-room-held-by = 占着资源的是 { $listed }。
now-left-alone-gets = 什么都不做的话，它在 { $after }后拿到下一个 container。
now-left-alone-waits = 什么都不做的话，即使所有任务都结束，它仍在等待。
now-plan-helps-at = 方案一经应用就会见效。
now-and = {" "}和{" "}
now-preemption-would-get = 开启资源抢占，它在 { $after }后就能拿到 container：在 yarn-site.xml 里设置 { $listed }。
now-or = {" "}或{" "}
now-killing-would-get = kill 掉 { $victims }，它就能拿到 container。
now-left-alone-ends = 什么都不做的话，它到结束也拿不到更多 container。

## operator/explain/plan/summary

summary-settings-tried-from = 配置是从头开始尝试的，场景里的 Set 步骤随后会覆盖它们。
summary-well = 再
summary-all-run-at = 想让它们全部同时运行，需要{ $too }增加 { $count } 个 { $size_mb } MB 的节点。
summary-run-size-gets = 这个规模的运行只做 { $count } 次试算，已经用完，可能还有更好的方案。
summary-all-jobs-finish = 按方案配置，所有作业在 { $is }内完成，不改则需要 { $was }。
summary-all-jobs-finish-while = 按方案配置，所有作业在 { $is }内完成，不改则有作业无法完成。
summary-every-app-ran = 原来能运行、能完成的应用都不受阻。
summary-let-them-queue = 让它们排队即可：所有作业在 { $last }内完成。
summary-apps-still-wait = 起初仍有 { $count } 个应用要等待。让它们排队即可，都会轮到。
summary-holds-mb-down = { $app } 的占用从 { $had } MB 降到 { $has } MB，每个 container 平均多等 { $more }
summary-holds-mb-down-from = { $app } 的占用从 { $had } MB 降到 { $has } MB
summary-containers-wait-longer = { $app } 的每个 container 平均多等 { $more }
mark-semicolon = ；
summary-who-loses-nobody = 在模拟里，没有别的应用因此少拿资源或多等。
summary-who-loses = 谁受影响：{ $named }。
summary-who-loses-apps = 谁受影响：共 { $count } 个应用，其中 { $named }。
summary-helps = { $all } 个等待中的应用里，有 { $gain } 个因此受益。
summary-at-risk = 有风险的应用：{ $apps }。资源抢占是开启的，它们借用的资源会被新放进来的应用抢走。

## operator/explain/replies/apps

apps-reply-lists-no = 这份返回里没有任何应用。
apps-no-app-reply = 这份返回里看不出有应用在等待。
apps-running-apps-whose = 有 { $silent } 个运行中的应用，返回里没有它们的请求。/ws/v1/cluster/scheduler 里有各队列待分配的资源。
apps-app-not-reached = 应用还没有到达调度器。如果一直如此，请查看 ResourceManager 的日志和它的 state store。
apps-container = { $count } 个 { $size } 的 container{ $on_label }
apps-and = 、
apps-asks-resource-yarnscope = 它申请了 yarnscope 不模拟的资源，而这类资源通常最先用完。

## operator/explain/replies/books

books-gap-gone-from = 如果再取一次返回时差额消失，那只是恰好赶上了一次分配。
books-queues-use-mb = 队列的用量是 { $queue_mb } MB，小于 0，账目有误。
books-queue-counts-mb = 队列记录的用量是 { $queue_mb } MB，比各用户合计的 { $users_mb } MB 还少，账目有误。
books-maximum-then-lets = 这时最大容量会放行过多的资源。重启 ResourceManager 或做一次主备切换，可以重建这些数字。
books-queue-uses-mb = 队列已用 { $queue_mb } MB，各用户的用量加起来却是 { $users_mb } MB，相差 { $gap_mb } MB：这是 YARN-11396 的典型症状。
books-when-am-fails = AM 失败而 container 被保留时（Flink 就是这样），队列会丢掉该用户的用量记录，用户资源使用上限于是又放行同样多的资源。请排查有多次 attempt 的应用；maximum-capacity 对它们仍然有效。

## operator/explain/replies/queues

queues-apps-neither-active = 有 { $count } 个应用既未激活也不在待激活之列，即受限于 max-parallel-apps。
queues-reply-does-not = 返回里看不出被 max-parallel-apps 挡住的是谁的应用。
mark-space = {""}
queues-reply-does-not-say = 返回里看不出这些请求是谁的。
queues-they-may-new = 它们可能刚刚提出、比任何单个节点的空闲资源都大，或者指定了特定节点。请再保存一次这份返回，并同时保存 /ws/v1/cluster/nodes。

## operator/explain/report

report-not-given = 这里没有给出：{ $figures }。
report-smallest-step-wins = 能多拿到一个 container 的最小改动：
report-plan-no-change = 方案：不改配置
report-plan = 方案

## operator/explain/run

run-from-now = 从现在起
run-next-time = 下一次
run-applied-now-plan = 现在才改方案里的配置对它没有用：正在运行的 container 不会让出资源。
run-no-change-needed = 不改配置也可以：场景再多运行一会儿，它就能拿到下一个 container。
run-after-no-app = 运行 { $seconds } 秒后，没有应用在等待。
run-apps-waiting-after = 运行 { $seconds } 秒后，{ $apps } 个应用中有 { $waiting } 个在等待。
run-was-rejected = { $name } 提交被拒：{ $message }
run-container-asks-vcores = 申请 { $most } 核的 container 只按 1 核计，因为调度时只看内存。要让 vcores 生效，请把 resource-calculator 设为 DominantResourceCalculator。
wording-cluster-full = 算上预留之后集群已满：{ $cause }
wording-turn-not-come = 各项检查都能通过，只是还没有哪次心跳轮到给它分配
run-waits-because = 等待的原因：{ $cause }。
run-placement-rule-put = 它提交时指定的是 { $named }，第 { $rule } 条放置规则把它放进了这个队列。
run-no-setting-helps = 改队列配置没有用。请启动 NodeManager，并确认它已注册。
run-no-setting-helps-whole = 改任何配置都没有用：整个集群已经归它独占。只能增加节点或调小 container。
run-settings-tried-none = 在试过的配置里，没有找到既能帮到它、又不让其他应用损失更多的改法。
run-run-too-large = 这次运行的规模太大，没有搜索方案。可以缩短它，或只保留最繁忙的队列。
run-plan-queues-then = { $when }：按方案配置后，它先排队，随后能够完成。
run-plan-still-queues = { $when }：按方案配置后它仍要排队，但每个 container 平均提前 { $sooner }。
run-plan-wins-nothing = { $when }：这个方案帮不到它。
run-plan-containers-go = { $when }：按方案配置后，它拿到的 container 从 { $was } 个增加到 { $is } 个。之后的瓶颈：{ $cause }。
run-plan-containers-go-from = { $when }：按方案配置后，它拿到的 container 从 { $was } 个增加到 { $is } 个，不再等待。

## operator/explain/snapshot

snapshot-no-app-waiting = 没有应用在等待。
snapshot-no-setting-helps = 改配置没有用。需要更大的节点，或者调小 container。

## operator/explain/unmodelled

unmodelled-another-scheduler-decides = 那里由别的调度器做决定
unmodelled-app-labelled-nodes = 运行在带标签节点上的应用受该标签的上限约束
unmodelled-app-asks-such = 申请这类资源的应用可能要等它
unmodelled-app-may-placed = 应用可能被放到别的队列
unmodelled-app-may-rejected = 应用可能因为没有权限而提交被拒
unmodelled-large-container-may = 较大的 container 可能不被接受
unmodelled-free-room-may = 空出的资源可能先分给别的应用
unmodelled-not-simulated = 未模拟：{ $names }。因此{ $consequence }。
unmodelled-only-without-what = 以上结论不含未模拟的配置，而它在这里起决定作用。应用的诊断信息或 /ws/v1/cluster/scheduler 里有 Hadoop 自己的数据。

## core/trace/wording

wording-left-of-left = { $of_left } { $left } 个
wording-left-of-right-right = { $left }，{ $of_right } { $right }
wording-no-limit = { $left }，不限
wording-stands-behind = 它排在 { $other } 的请求后面，那个请求放不下，整个队列都因此停住
wording-room-withheld = 空闲资源正为另一个队列里 { $other } 的请求扣着，而那个请求还放不下

## operator/limits

limits-no-node-no = 没有节点或队列带有标签 `{ $label }`
limits-no-queues-path = 没有队列的路径包含 `{ $filter }`

## operator/limits/table

table-sizes-mb = 表中单位为 MB。
table-sizes-mb-vcores = 表中单位为 MB/vcores。
table-sizes-memory-vcores = 表中数值为内存/vcores。
table-sizes-shares-memory = 表中数值为占集群内存的比例。
table-sizes-shares-memory-vcores = 表中数值为占集群内存/vcores 的比例。
table-no-problem-was = 这些队列里没有发现问题。{"\u000A"}
table-no-such-queue = 这个深度内没有符合条件的队列。{"\u000A"}
table-cluster = 集群
table-partition = 分区 { $label }{" "}
table-partition-without-label = 默认分区
table-vcores = { $owner }共 { $memory }、{ $vcores } 核。{ $caption }{"\u000A"}
table-label-shows-another = 可用 --label 查看其他分区：{ $labels }。{"\u000A"}
table-queues-shown = 共 { $count } 个队列，显示其中 { $shown } 个。{"\u000A"}
table-one-user-what =
    单用户可得：队列里只有一个用户、container 为 { $step_mb } MB 时实际能拿到的资源。上限在分配之前检查，
    所以最后一个 container 可以超出上限。
    AM 上限：集群繁忙时取前一个值，空闲时取后一个值。第一个应用总能启动。{"\u000A"}
table-queues-problem-see = 有 { $troubled } 个队列存在问题，详见 --problems。{"\u000A"}
table-queue = 队列
table-guarantee = 保证容量
table-maximum = 最大容量
table-user-limit = 用户上限
table-one-user = 单用户可得
table-users-ams = 用户 AM 上限
table-apps = 应用数
table-per-user = 每用户
table-stopped = （已停止）
table-at-time = （最多并行 { $most } 个）

## operator/limits/trouble

trouble-stopped-rejects-new = 队列已停止，新应用会被拒绝。
trouble-limit-apps-rounds = 应用数上限取整后为 0，提交的应用都会被拒绝。请设置 maximum-applications。
trouble-max-parallel-apps = max-parallel-apps 为 0，任何应用都不会启动。
trouble-maximum-below-guarantee = 最大容量低于保证容量。
trouble-one-user-cannot = 单个用户连各 1 GB 的一个 AM 和一个任务都放不下。请检查 maximum-capacity 和 user-limit-factor。
trouble-two-ams-1 = 两个 1 GB 的 AM 就会超过队列的 AM 上限，应用只能逐个运行。请检查 maximum-am-resource-percent。
trouble-two-ams-1-gb = 两个 1 GB 的 AM 就会超过用户的 AM 上限，每个用户的应用只能逐个运行。请检查 user-limit-factor。
trouble-ams-may-fill = AM 可以占满整个队列，之后任务都无法启动。请调低 maximum-am-resource-percent。

## operator/load

load-if-scheduler-configuration = 如果它是调度器配置，可以用 `yarnscope import { $name } --nodes 6x16g -o scene.ron` 生成场景
load-bundled-scenes = 内置场景有：{ $all }
load-there-no-file = 没有叫 `{ $shown }` 的文件或内置场景
load-there-no-bundled = 没有内置文件 `{ $name }`

## operator/replay/closeness

closeness-first = 前{" "}
closeness-replay-apps-wait = 回放中，{ $first }{ $all } 个应用里有 { $near } 个等待 AM 的时间与实际相差不超过 { $within }。差值的中位数是 { $median }，最大是 { $worst }。

## operator/replay/log

log-more-than-apps = 其中的应用超过 { $max_apps } 个、container 超过 { $max_tasks } 个或节点超过 { $max_nodes } 个；请少给几天的日志

## operator/replay/rebuild

rebuild-no-app-runs = --from 和 --to 之间没有应用在运行
rebuild-goes-from = 这份记录从 { $first } 到 { $last }
rebuild-covers-more-days = 这份记录跨越的天数超过了场景的上限
rebuild-give-from = 请指定 --from 和 --to
rebuild-configuration-none-apps = 配置里没有这些应用所在的任何队列，例如 { $names }
rebuild-give-configuration-cluster = 请提供集群当时使用的配置
rebuild-apps-left-out = 有 { $count } 个应用被略去，因为配置里没有它们的队列（{ $names }）
rebuild-reply-only-each = 响应里只有每个应用的总量。假设每个应用从启动到结束都持有大小相同、各 1 个 vcore 的 container；还没结束的应用不计入。
rebuild-log-does-not = 日志里没有 container 的申请时间。每个应用分几批申请、中间停多久，是根据它何时拿到资源、何时有资源却没有要推断出来的。
rebuild-apps-never-got = 有 { $count } 个应用一直没有拿到 AM，假设它们和最近一个拿到 AM 的同类应用一样
rebuild-containers-left-out = 有 { $count } 个 container 被略去，因为它们的应用在日志开始之前就提交了；请把更早的日志也一起给出
rebuild-nodes-came-went = 有 { $count } 个节点中途加入或退出；场景里集群始终保持最大时的规模
rebuild-cluster-node-labels = 集群使用了节点标签，回放时没有考虑
rebuild-log-cut-off = 日志在一行中间被截断，这一行已略去；截至那时还有 { $open } 个应用没有结束
rebuild-fits-asynchronous = 没有信息说明调度器的运行方式。按异步调度处理，因为这样更符合日志。
rebuild-fits-heartbeats = 没有信息说明调度器的运行方式。按心跳调度处理，这样与日志的吻合程度不比异步调度差。
rebuild-replay-misses = 回放没能重现日志，`compare` 不会对这个队列作预测：{ $miss }
rebuild-queues-from-log = 队列取自日志开头列出的配置，其中没有排序策略、放置规则和节点标签；见 --config。
rebuild-preemption-assumed = 有 container 被抢占，所以假设资源抢占已开启并使用默认设置；见 --yarn-site。
rebuild-queues-loaded-again = 第一个应用提交之后队列配置又被加载过，而回放全程只用一份配置；见 --from 和 --to
rebuild-clocks-went-back = 时钟在 { $time } 回拨了一小时，场景里包含多出来的这一小时
rebuild-clock-moved = 日志的时钟相对 UTC 有过变动，跨过这次变动的时长可能不准

## operator/replay/stop

stop-write-90s-10m = 请写成 90s 或 10m，或 02:00 这样的钟点
stop-at-outside-scene = --at 不在场景的时间范围内：场景从 { $from } 到 { $to }
stop-scene-no-clock = 这个场景没有 Clock，所以没有钟点
stop-give-at-time = 请给 --at 一个从开头算起的时间，例如 90s

## operator/replay/time

time-write-02-00 = 请写成 02:00、02:00:30 或 "2026-03-02 02:00"

## operator/report/comparison

comparison-before = 改动前
comparison-after = 改动后
comparison-before-after = 改动前后

## operator/report/text

text-more-json-them = {"\u000A"}另有 { $more } 行，--json 里有全部数据
text-median = 中位数
text-95 = 95%
text-worst = 最长
text-apps = { $time }内共 { $apps } 个应用。
text-never-given-am = 其中 { $count } 个一直没有拿到 AM。
text-rejected = { $count } 个提交被拒。
text-wait-am-worst = 等待 AM 的时间、等待第一个任务的最长时间，以及用量：
text-first-task = 首个任务
text-mean-use = 平均用量
text-preempted = 被抢占
text-time-behind-each = 卡在各项检查上的时间（各应用合计）：
text-apps-gain-lose = { $gain } 个应用受益，{ $lose } 个受损，{ $same } 个基本不变。
text-worst-wait = 最长等待 { $worst }
text-app-never-gets = 有应用一直拿不到 AM
text-met = 已达到
text-missed = 未达到
text-target-within = 目标 { $queue } 不超过 { $most }：{ $result }，{ $found }。
text-gain = 受益
text-lose = 受损
text-wait-am-before = 等待 AM 的时间（改动前 → 改动后）：
text-sooner = { $app }（提前 { $by }）
text-later = { $app }（推迟 { $by }）
text-rejected-2 = { $app }（提交被拒）
text-containers = { $app }（container：{ $was } → { $is }）
text-gain-most = 受益最多：{ $named }。
text-lose-most = 受损最多：{ $named }。
text-fewest-nodes-found = 找到的最少节点数是 { $fewest } 个（现有 { $nodes } 个）。
text-no-number-nodes = 没有找到能达到目标的节点数。
text-no-setting-was = 没有找到不加节点就能达到目标的配置。
text-no-new-nodes = 不加节点的话，这样配置可以达到目标：
text-all-simulated = 以下都是模拟结果。
text-as-logged = 等待时间、用量和抢占都取自日志；等待第一个任务的时间是推算的，各项检查所占的时间是模拟的。
text-waits-as-logged = 等待 AM 的时间是实际所见，其余是模拟结果。
text-nothing-changes = 没有任何改动，所以这些等待时间都取自日志。
text-before-as-logged = 改动前取自日志；改动后是模拟结果，各队列的最长等待是 { $replays } 种符合日志的回放给出的范围。
text-replay-misses = 有 { $count } 个队列的回放没能重现日志，不作预测。偏差最大的：{ $miss }。请确认场景用的是集群当时的配置和节点。
text-range = { $least }至 { $most }
text-too-close = 难以判断
text-no-answer = 无法判断
text-worst-wait-seen = 日志里最长等待 { $worst }
text-worst-wait-simulated = 模拟的最长等待是 { $worst }
text-no-remedies = 回放没能重现这一点，所以不给出节点数和配置

## operator/snapshot/differences

differences-mb-here-mb = { $place }：{ $what }在这里是 { $ours_mb } MB，ResourceManager 给出的是 { $theirs_mb } MB。
differences-guarantee = 保证容量
differences-maximum = 最大容量
differences-am-limit = AM 上限
differences-am-limit-2 = { $name } 的 AM 上限
differences-user-limit = { $name } 的用户资源使用上限
differences-more-limits-differ = 另有 { $more } 项上限不一致。

## operator/snapshot/fetch

fetch-header-not-form = 有一个 --header 不是 `NAME: VALUE` 的形式
fetch-not-url = 不是 URL
fetch-not-http-https = 不是 http 或 https 的 URL
fetch-holds-password-give = 里含有密码；请改用 --header 提供
fetch-resourcemanagers-address = ResourceManager 的地址{ $cause }
fetch-write-http-host = 请写成 http://HOST:8088
fetch-answers-status = 返回了状态码 { $status }
fetch-answers-web-page = 返回的是网页
fetch-answers-something-other = 返回的不是 ResourceManager 的 { $services } 应有的内容
fetch-give-resourcemanagers-web = 请提供 ResourceManager 的 Web 地址，默认端口是 8088。如果网关要求登录，参见 --header
fetch-going-without = 先不用它，继续处理
fetch-redirects-what = { $shown } 重定向到的地址{ $cause }
fetch-redirects-header-goes = { $shown } 重定向到了 { $active }，而 --header 只会发给你指定的主机
fetch-if-active-resourcemanager = 如果那是活跃的 ResourceManager，请直接给出它的 URL：{ $active }
fetch-redirects-more-than = { $page } 的重定向超过了 { $most_redirects } 次
fetch-when-both-resourcemanagers = 两个 ResourceManager 都处于 standby 时，会互相指向对方
fetch-larger-than-limit = { $shown } 超过了 { $max_reply_mb } MB 的上限
fetch-timed-out-server = { $shown } 超时：服务器没有响应，或者无法连接
fetch-may-silent-snapshot = 最多等待 { $patience } 秒；--timeout 2m 可以等得更久
fetch-cannot-fetch = 无法获取 { $shown }：{ $cause }
fetch-wants-log-status = { $shown } 要求登录（状态码 401）
fetch-give-token-snapshot =
    可以用 `--header` 提供令牌。如果用 Kerberos，请先 kinit，再运行下面的命令；最后三条可能失败，另外 conf.json 含有集群的全部配置，不要外传：
    mkdir cluster
    { $lines }yarnscope explain cluster
fetch-certificate-for-another = 证书是签发给另一个名字的：请使用证书里列出的主机名
fetch-certificate-expired = 证书已经过期，或者本机时间不对
fetch-certificate-unknown = 请用 --cacert FILE.pem 给出签发它的 CA 证书（自签名的就给它本身）。从 Java truststore 导出：keytool -list -rfc -keystore FILE.jks > FILE.pem

## operator/snapshot/queues

queues-there-no-reply = 没有 /nodes 的返回，集群规模暂按 --nodes { $shown } 计算。
queues-does-not-say = { $name } 里没有集群的规模
queues-save-ws-v1 = 请再保存 /ws/v1/cluster/nodes，或加上 --nodes，例如 --nodes 6x16g
queues-queues-taken-from = 队列改为取自 /scheduler 的返回
queues-apps-no-queues = { $name } 里有应用，但没有队列
queues-save-ws-v1-cluster = 请再保存 /ws/v1/cluster/scheduler，或加上 capacity-scheduler.xml
queues-but-whose-nodes = （{ $shared } 除外，那里也在运行未指定标签的任务）
queues-there-no-reply-get = 没有 /get-node-labels 的返回，所有标签都按独占处理{ $but }；参见 --shared-label。
queues-preemption-default-settings = 资源抢占已开启，参数取默认值
queues-no-preemption = 未开启资源抢占
queues-there-no-reply-conf = 没有 /conf 的返回，以下为推断：container 大小在 { $step_mb } 到 { $most_mb } MB 之间，{ $preemption }；参见 --yarn-site。
queues-every-am-runs = 所有 AM 都运行在标签为 { $label } 的节点上，所以假设新的 AM 也会去那里。
queues-lacks-queue-which = { $name } 里没有队列 { $path }，而 ResourceManager 上有
queues-users-parallel-apps = 响应里没有用户级的 max-parallel-apps。假设 { $user } 的这项限制是 { $count }，即其正在运行的应用数。

## operator/snapshot/rebuild

rebuild-apps-cannot-played = { $name } 里的应用无法模拟：{ $cause }
rebuild-requests-gpus-larger = 申请 GPU 或超过所有节点大小的请求没有画出。有 { $apps } 个应用在等待这类请求。
rebuild-no-app-runs-waits = 这个集群里没有运行或等待中的应用。
rebuild-placed-each-node = 并按各节点报告的用量放置
rebuild-spread-over-nodes = 并分散到各节点上
rebuild-replies-do-not = 返回里没有说明每个任务在哪个节点、何时结束。这里假设同一应用的任务大小相同，{ $how }，且一直运行。
rebuild-app-without-am = 还没有 AM 的应用尚未申请任务。假设它和同一用户（或同一队列）里正在运行的应用申请得一样多。
rebuild-mb-use-found = 已用资源中有 { $homeless_mb } MB 放不到这些节点上，已略去。
rebuild-all-use-they = { $all } 已全部占用。这里不模拟它们：申请这种资源的作业一定会等待，与下面的结论无关。
rebuild-stand-ins = /scheduler 里有一部分用量和请求不属于任何列出的应用，这里用 { $count } 个替身应用代表它们。

## operator/snapshot/replies

replies-passes-limit = { $folder } 超过了上限：{ $limit }
replies-files = { $max_files } 个文件
replies-web-page-not = { $path } 是网页，不是接口的返回
replies-may-error-log = 它可能是错误页或登录页：请重新获取，或删掉它
replies-empty = { $path } 是空的
replies-mb-json-xml = { $max_folder_mb } MB 的 JSON 和 XML

## operator/snapshot/resources

resources-vcore = { $value } 核
resources-gpu = { $value } 块 GPU

## operator/snapshot/steps

steps-apps-hold-more = 应用持有的 container 超过了上限 { $max_containers }

## lab/decisions

decisions-joins-cluster = 加入集群
decisions-lost = 失联
decisions-leaves-cluster = 被移出集群
decisions-queue-created = 自动创建队列
decisions-users-record-deleted = 用户记录被删除
decisions-users-record-made = 用户记录被重新创建
decisions-queues-refreshed = 刷新队列配置
decisions-submitted = 已提交，{ $status }
decisions-granted-node = { $name } 分配到节点 { $node }
decisions-marked-preemption = { $name } 被标记为待抢占
decisions-no-longer-marked = { $name } 的抢占标记失效
decisions-node-reserved = 预留节点 { $node }
decisions-reservation-node-ended = 解除节点 { $node } 的预留
decisions-refused = { $name }暂不分配：{ $cause }
decisions-exits-error = { $am } 出错退出
decisions-kill-requested = 收到 kill 命令
decisions-tasks-requested = 开始申请 container
decisions-attempt-ended = attempt 结束
decisions-attempt-started = 启动 attempt { $attempt }
decisions-requests-withdrawn = 工作已做完，撤回其余请求

## lab/difference

difference-first-at = 始于 { $time }：{ $app } { $what }
difference-first-at-where = 始于 { $time }：只有原场景中 { $app } { $what }

## lab/inspect/app

app-will-submitted = 将提交于
app-why-does-wait = { $name } 为什么在等待？
app-waits-only-turn = { $name } 只是还没轮到
app-nothing-holds-back = 各项检查都能通过，只需等到某次心跳轮到它。
app-only-turn = 还没轮到它
app-next-task-asks = 下一个任务申请的标签
app-containers = 运行中的 container
app-rejected-by = 被拒绝的依据
app-placed-by = 放置依据
app-was-submitted = { $rule }；提交时指定的队列是 { $named }
app-rule = 规则 { $number }
app-went-queue-named = 使用提交时指定的队列 { $named }
app-no-rule = 没有规则生效
app-behind = 排在其后

## lab/inspect/container

container-granted = 分配时间
container-will-granted = 将分配于
container-reserved = 预留时间
container-free-node = 节点空闲
container-node-grants-nothing = 凑够资源之前，该节点不再分配其他 container；预留的资源计入已用量。
container-before-snapshot-when = 在快照之前，具体时间未知
container-heartbeat = { $node } 的第 { $number } 次心跳
container-released = 释放时间
container-marked-preemption = 标记为待抢占
container-may-killed-from = 最早在 { $due } 被 kill
container-checks-at = { $time } 时的检查
container-limit-at = { $name } 在 { $time } 的上限
container-earlier-attempt = 属于之前的 attempt
container-belongs = 归属

## lab/inspect/formula

formula-how-limit-comes = 上限的计算过程

## lab/inspect

inspect-reservation = { $node } 上的预留
inspect-waiting = { $name }（等待中）
inspect-app = { $user } 在队列 { $queue } 的应用
inspect-user = 队列 { $queue } 的用户
inspect-shared-tasks-name = 未指定标签的任务也可以使用

## lab/inspect/node

node-node = 节点 { $number }
node-will-join = 将加入于
node-lost = 失联时间
node-next-heartbeat = 下一次心跳
node-reserved = 已预留给
node-running-here = 节点上的 container
node-kill-node = 让这个节点宕机
node-tasks-asked-again = 上面的任务会重新申请，AM 会重启。
node-add-node-like = 增加 1 个同样的节点
node-add-like = 增加 { $count } 个同样的节点
node-from-now = 从现在起

## lab/inspect/queue

queue-apps = 应用
queue-auto-created = 自动创建于
queue-queues = 子队列
queue-how-am-limit = AM 上限的计算过程
queue-yarn-11396-containers = YARN-11396：container 实际占用 { $held }
queue-asks-nothing-not = 没有待分配的请求，不算活跃用户
queue-active-users-info = Active Users Info

## lab/setting

setting-article = 原文
setting-takes-from-0 = { $name } 应为 0 到十亿之间的{ $wanted }，而不是“{ $typed }”
setting-nodes = 节点数
setting-mb-per-node = 每节点内存（MB）
setting-vcores-per-node = 每节点 vcore 数
setting-calculator = 资源计算器
setting-formula = 上限公式
setting-proposed-yarn-11396 = YARN-11396 修复方案
setting-within-queue-too = 队列内抢占
setting-weight = { $key } 的权重
setting-how-many-nodemanagers = 集群中这种规格的 NodeManager 数量。
setting-memory-each-node = 每个节点可分配给 container 的内存。
setting-vcores-each-node = 每个节点可分配的 vcore 数，只在 Dominant 计算器下起作用。
setting-requests-limits-rounded = 最小分配单位：资源请求和各项上限都向上取整到它的整数倍。
setting-largest-container-app = 单个 container 最多可申请的内存。
setting-whether-amounts-compared = 比较资源时只看内存，还是看内存和 vcore 中占比更高的那一项。
setting-whether-user-limit = 用户资源使用上限按 Hadoop 3.5.0 的实现计算，还是按原文的四个步骤计算。
setting-our-proposal-not = 本项目提出的修复（Hadoop 中没有）：只要用户还有 container，队列就保留该用户的记录。
setting-takes-containers-back = 从超出保证容量的队列收回 container，交给资源不足的队列。
setting-also-takes-containers = 同一队列内的用户或应用之间也会发生抢占。
setting-how-long-container = container 被标记为待抢占后，还能运行多久才被杀掉。

## app/lab/actions

actions-sparks-executors-stay = Spark 的 executor 会一直运行；Flink 的 TaskManager 在 AM 失败后保留；MapReduce 的任务几秒后结束。
actions-submit = 提交
actions-as = 用户
actions-any-users-name = 可以输入任意用户名。
actions-to = 队列
actions-with = 申请
actions-executors = 个 executor，每个
actions-taskmanagers = 个 TaskManager，每个
actions-maps = 个 map，每个
actions-submits-app-at = 在当前时刻提交这个应用。
actions-kill = Kill 应用
actions-fail-am = 让 AM 失败
actions-yarn-application-kill = 相当于 yarn application -kill。
actions-ends-apps-am = 让应用的 AM 异常退出，随后会启动新的 attempt。
actions-no-app-yet = 暂无应用
actions-random-workload = 随机负载
actions-seed = 种子{" "}
actions-submits-eight-apps = 从当前时刻起陆续提交八个应用。种子相同，结果就相同。
actions-lets-run-go = 让模拟再多运行 30 秒。
actions-choose-app = 选一个应用

## app/lab/decisions

decisions-filter-by-app = 按应用、用户或队列筛选
decisions-all = 全部
decisions-grants = 分配
decisions-refusals = 拒绝
decisions-releases = 释放
decisions-no-decisions-list = 没有符合条件的记录。

## app/lab/footer

footer-back-card = 回到刚才那一页
footer-try-submit-app = 试一试：换个用户提交应用；点击等待中的请求，看它为什么等；在“队列”里拖动 user-limit-factor。
footer-change-was-not = 这项修改没有生效
footer-simulating = 正在模拟……
footer-every-decision-same = 所有调度结果都没有变化。
footer-differs-from-script = 已偏离原场景
footer-back-script = 回到原场景
footer-first-decision-differs = 第一处不同的调度结果，点击跳转。
footer-shows-script-beside = 并排显示原场景和当前分支（C）
footer-undo = 撤销
footer-redo = 重做
footer-compare = 对比
footer-save = 另存为…

## app/lab/gains

gains-script-fork-over = 原场景 → 分支，前 { $span }
gains-by-queue = 按队列
gains-nobody-gained-lost = 没有人得益或受损。
gains-more-no-change = 另有 { $same } 个没有变化
gains-gained = 得益
gains-lost = 受损
gains-gained-lost = 有得有失
gains-waits = 等待 { $from } → { $to } s
gains-from-submission-until = 从提交到拿齐全部 container 的时间，各应用相加。带 + 表示有应用始终没有拿齐。
gains-same = 不变

## app/lab/inspector

inspector-click-container-waiting = 点击画面上的 container、等待中的请求、应用、用户、队列或节点。
inspector-follow-story-again = 取消选择，跟随画面
inspector-first-app-exempt = 首个应用，豁免
inspector-pass = 通过
inspector-cluster-full = 集群已满
inspector-fail = 未通过
inspector-would-fail = 也通不过
inspector-would-pass = 本可通过
inspector-hadoops-diagnostics = Hadoop 的诊断信息
inspector-copy = 复制
inspector-all-gates = 全部 { $count } 道闸门

## app/lab

lab-change = 修改
lab-inspect = 查看
lab-why = 原因
lab-plot = 曲线
lab-decisions = 调度记录
lab-queues = 队列树
lab-gains = 得失
lab-cluster = 集群
lab-act = 操作
lab-what-if = 假设……
lab-no-cluster-stage = 这一页没有集群。

## app/lab/plot

plot-use = 实际占用
plot-queues-figure = 队列记录的用量
plot-user-limit = 用户上限
plot-use-2 = 用量
plot-longest-waits = 最长等待
plot-in = 队列 { $queue_name } 中的 { $user }
plot-all-queue = 整个队列 { $queue_name }

## app/lab/queues

queues-search-queues = 搜索 { $count } 个队列
queues-no-queue-matches = 没有匹配的队列。
queues-used-guarantee = 已用 / 保证容量（{ $unit }）

## app/lab/reshape

reshape-add-queue = 添加队列
reshape-split = 拆分
reshape-remove = 删除
reshape-new-queue-beside = 在 { $own } 旁边添加队列，从头生效：
reshape-half-these-users = 把 { $own } 的一半容量和所选用户的应用分给：
reshape-removes-from-start = 从头删除 { $own }，它的应用改为提交到：
reshape-apply = 确定
reshape-cancel = 取消
reshape-new-queues-name = 新队列的名字

## app/lab/runs

runs-story-no-cluster = 这个故事里没有集群。
runs-which-run-question = 问题是关于哪个实验的？

## app/lab/saving

saving-replace-hand-written = 要覆盖手写的文件吗？
saving-was-not-saved = { $name } 不是 yarnscope 保存的，或者保存后被修改过。原文件会改名为 .bak，保留在同一目录下。
saving-choose-another-name = 换个文件名
saving-replace = 仍然覆盖
saving-fork-was-not = 保存失败
saving-ok = 确定
saving-closing-loses-your = 关闭后，未保存的修改会丢失。
saving-opening-another-scene = 打开其他场景后，未保存的修改会丢失。
saving-scenes-file-changed = 场景文件已更新。重新加载后，未保存的修改会丢失。
saving-save-fork-first = 要先保存这个分支吗？
saving-dont-save = 不保存
saving-saved = 已保存到 { $name }

## app/lab/slider

slider-unset = 未设置
slider-script = 原值：{ $value }
slider-click-restore = 点击恢复原值

## app/lab/time_scale

time-scale-whole-run = 整个运行过程
time-scale-zoom = 放大
time-scale-zoom-out = 缩小

## app/lab/waits

waits-no-app-accepted = 这次运行里没有被接受的应用。

## app/lab/what_if

what-if-queue-click-choose = 队列 { $path }，点击选择其他队列。
what-if-cluster-preset = 集群预设
what-if-three-equal-nodes = 三个相同的节点，与原文一致。
what-if-from-start = 从头生效
what-if-from-start-plays = 从头生效：用新的值重新运行。从现在起：在当前时刻执行 refreshQueues，之前的过程不变。
what-if-node-group = 第 { $number } 组节点

## export/publish


## export/publish/output

output-neither-html-file = { $name } 既不是 HTML 文件，也不是目录
output-end-name-html = 名字以 .html 结尾会生成单个文件，以 / 结尾会生成网站
output-not-page-yarnscope = { $page } 不是 yarnscope 生成的页面
output-move-away-write = 请把它移走，或换一个名字
output-cannot-make = 无法创建 { $folder }：{ $cause }

## export/record/camera

camera-cannot-convert-picture = 无法转换画面：{ $cause }

## export/record/clip

clip-at-frames-second = 每秒 { $fps } 帧时，{ $start } 秒到 { $end } 秒之间没有任何一帧

## export/record/codecs

codecs-ffmpeg-no-encoder = 这个 ffmpeg 没有 { $encoder } 编码器
codecs-full-build = 完整版里有：{ $how_to_install }
codecs-webm-works-end = 可以改用 WebM：名字以 .webm 结尾
codecs-full-build-libx264 = 完整版里有 libx264：{ $how_to_install }
codecs-ffmpeg-no-h = 这个 ffmpeg 没有能在本机使用的 H.264 编码器

## export/record/draft

draft-there-no-folder = 目录 { $folder } 不存在
draft-finished-recording-kept = 录好的文件已保存为 { $kept }

## export/record/ffmpeg

ffmpeg-install-sudo-apt =
    安装方法：`sudo apt install ffmpeg`（Debian、Ubuntu）、`brew install ffmpeg`（macOS）或 `winget install ffmpeg`（Windows）。
    PDF 和 PNG 目录不需要 ffmpeg
ffmpeg-video-needs-ffmpeg = 录制视频需要 ffmpeg，但 PATH 里没有
ffmpeg-cannot-start-ffmpeg = 无法启动 ffmpeg：{ $cause }
ffmpeg-ffmpeg-failed =
    ffmpeg 运行失败（{ $status }）
    { $log }
ffmpeg-cannot-read = 无法读取 { $path }：{ $cause }
ffmpeg-not-file = 它不是文件
ffmpeg-empty = 它是空的
ffmpeg-cannot-read-sound = 无法从 { $path } 读取声音：{ $cause }
ffmpeg-ffmpeg-stopped-early = ffmpeg 提前退出：{ $cause }

## export/record

record-no-chapters-list = { $name } 没有可以列出的章节
record-chapter-step-starts = `Chapter` 步骤会开始新的一章
record-still-png-but = 静帧是 PNG 或 SVG，{ $path } 两者都不是
record-end-name-png = 请让文件名以 .png 或 .svg 结尾

## export/record/pdf/fonts

fonts-font-cannot-embedded = 无法嵌入字体：{ $cause }

## export/record/png_folder

png-folder-yarnscope-did-not = 其中的 { $file_name } 不是 yarnscope 生成的
png-folder-move-away-name = 请把它移走，或换一个目录

## export/record/process

process-failed = 运行失败（{ $status }）{ $log }

## export/record/progress

progress-mb-voice = MB 语音
progress-pieces-speech = 步已配音
progress-recording-was-interrupted = 录制被中断，没有写入任何文件

## export/record/request

request-video-needs-even = 视频的宽高必须是偶数，不能是 { $width }x{ $height }
request-try-size-x = 可以试试 --size { $even_width }x{ $even_height }
request-only-mp4-webm = 只有 MP4 和 WebM 能带 --audio
request-only-mp4-webm-can = 只有 MP4 和 WebM 能带配音
request-clips-makes-mp4 = --clips 只能生成 MP4、WebM 或 GIF
request-only-pdf-pptx = 只有 PDF 和 .pptx 能带 --notes
request-only-mp4-webm-subtitles = 只有 MP4 和 WebM 能带 --subtitles
request-gif-plays-at = GIF 每秒最多 { $gif_limit_fps } 帧
request-recording-cannot-go = 录制结果不能写到标准输出：请指定文件
request-cannot-record-not = 无法录制 { $path }：`record` 不支持 .{ $extension } 格式
request-end-name-folder = 名字请以 .{ $extensions } 结尾，或以 / 结尾生成带编号的 PNG 目录；单张 PNG 用 `still`
request-chapter = 第 { $value } 章
request-from-past-end = --from { $from_s } 超过了结尾：{ $name } 只有 { $length_s } 秒

## export/record/soundtrack

soundtrack-lasts-cut-at = { $name } 长 { $sound_s } 秒，会在第 { $video_s } 秒被截断
soundtrack-lengthen-storys-holds = 请加长故事里的停顿，或用 --takes 为每一步提供一段录音，由录音决定节奏
soundtrack-ffmpeg-cannot-read = ffmpeg 无法从 { $name } 读取声音：{ $cause }

## export/record/voice/hub

hub-folder-not-voice = { $name } 是目录，不是语音
hub-takes-reads-folder = 你自己的录音目录请用 --takes
hub-neither-voices-name = `{ $name }` 既不是语音的名字，也不是文件
hub-give-name-such = 请给出 zm_yunxi、en_US-ljspeech-medium 这样的名字，或 Piper 语音的 .onnx 文件
hub-cannot-fetch-voice = 无法下载语音 { $name }：{ $cause }
hub-voices-listed-at = 语音列表见 { $repository }。可以用 HF_ENDPOINT 指定镜像，用 --voice 指定 .onnx 文件，或用 --speak 换一个合成程序
hub-not-json = { $address } 不是 JSON
hub-not-stated = 未注明
hub-downloading-voice-licence = 正在下载语音 { $name }。许可证：{ $licence }
hub-larger-than-limit = 它超过了 { $limit_mb } MB 的上限

## export/record/voice

voice-ffmpeg-cannot-encode = ffmpeg 无法编码第 { $beat } 步：{ $cause }
voice-cannot-put-voices = 无法拼接配音音轨：{ $cause }
voice-beat = 第 { $beat } 步（“{ $words }”）：{ $cause }
voice-speaks-but-story = { $name } 说的是 `{ $family }`，而故事的语言是 `{ $code }`
voice-lang-chooses-storys = 故事的语言用 --lang 指定

## export/record/voice/kokoro

kokoro-other-language = { $voice } 不是 Kokoro 的英文或中文语音，这些语音的名字以 a、b 或 z 开头
kokoro-not-installed = 这个语音需要 Kokoro，但它还没有安装
kokoro-how-to-install = `scripts/run` 会在第一次用到时安装它。也可以先安装 eSpeak NG，再运行：python3 -m venv "{ $folder }" && "{ $python }" -m pip install --ignore-requires-python { $packages }
kokoro-if-it-fails = Kokoro 需要 PATH 里有 espeak-ng。如果其中某个文件已损坏，删除后会重新下载

## export/record/voice/piper

piper-scripts-run-installs = `scripts/run` 会在第一次用到时安装它，也可以运行 `pipx install piper-tts`，或用 --speak 换一个合成程序
piper-piper-voice-two = Piper 语音由两个文件组成：NAME.onnx 和 NAME.onnx.json
piper-not-voices-settings = { $path } 不是语音的配置文件：{ $cause }
piper-needs-piper-tts = 这需要 `piper-tts[zh]`；也可以为含有这类词的步骤写上 `Voice` 文本
piper-leaves-out-words = { $name } 会漏读拉丁字母写的词
piper-if-file-damaged = 如果其中某个文件已损坏，请删除它；来自模型库的语音会重新下载
piper-voice-needs-piper = 这个语音需要 Piper，但 PATH 里没有

## export/record/voice/sound

sound-holds-no-sound = { $name } 里没有声音
sound-lasts-longer-than = { $name } 的时长超过了 { $longest_s } 秒的上限
sound-silent = { $name } 是无声的

## export/record/voice/synthesiser

synthesiser-output = { $name } 的输出
synthesiser-engine-failed = { $program } 无法使用 { $files } 合成语音：{ $cause }
synthesiser-not-times = 它返回的是 `{ $reply }`，而不是各个词的时间
synthesiser-long-sentence = 有一句话超过了 { $limit } 个字符的上限
synthesiser-took-over-one = 一句话用了超过 { $patience } 秒
synthesiser-wrote-more-than = 它的输出超过了 { $output_limit_mb } MB 的上限
synthesiser-wrote-nothing = 它没有任何输出
synthesiser-cannot-speak = 无法用 { $words } 合成语音：{ $cause }
synthesiser-speak-names-program = --speak 指定的程序要从标准输入读取文字，把声音写到标准输出，例如 `espeak-ng --stdout`。它不经过 shell 运行

## export/record/voice/takes

takes-name-each-take = 每段录音按 `yarnscope script` 里的编号命名，例如 007.wav
takes-cannot-read-takes = 无法读取 { $folder } 里的录音：{ $cause }
takes-beat-but-beats = { $name } 对应第 { $number } 步，但步骤只有 1 到 { $beat_count }
takes-beat-two-takes = 第 { $number } 步有两段录音：{ $other } 和 { $name }
takes-no-take = { $folder } 里没有录音 { $beat }

## host/files

files-standard-input = 标准输入
files-cannot-write-standard = 无法写入标准输出：{ $cause }
files-there-no-home = 找不到主目录，无处存放缓存
files-set-xdg-cache = 请设置 XDG_CACHE_HOME
files-not-regular-file = { $path } 不是普通文件

## host/files/disk

disk-page-does-not = 页面里没有这个文件；请把所有文件一起拖入

## host/jobs

jobs-work-was-stopped = 任务已停止
jobs-work-stopped-unexpectedly = 任务意外中止

## host/output

output-cannot-write = 无法写入 { $path }：{ $cause }
output-one-files-being = { $path } 是正在读取的文件之一
output-write-another-name = 请换一个名字
output-folder = 它是目录
output-not-ordinary-file = 它不是普通文件
output-earlier-kept = 原来的 { $name } 已保留为 { $copy }
output-more-files-kept = 另有 { $more } 个文件也这样保留了

## app/assets

assets-cannot-use-font = 无法使用字体 { $name }：它不是文件
assets-cannot-use-font-not = 无法使用字体 { $name }：它不是 TrueType 或 OpenType 字体

## app/cli/check

check-did-not-pass = { $name } 没有通过检查
check-files-did-not = { $count } 个文件里有 { $failures } 个没有通过检查
check-beat = { $name } 第 { $number } 步（{ $code }）：{ $flaw }

## app/cli/compare

compare-write-adhoc-30s = 请写成 adhoc=30s
compare-misses-max-wait = { $queue } 没有达到 --max-wait 的要求
compare-scenes-set-steps = 场景里的 Set 步骤同样会作用于新配置
compare-yarn-site-shared = --shared-label 和 --groups 要和新配置一起使用
compare-workload-cannot-played = 改动之后这些应用无法模拟：{ $cause }
compare-max-wait-names = --max-wait 指定了未知的队列 `{ $name }`
compare-max-wait-names-which = --max-wait 指定的 `{ $name }` 有歧义：{ $found }
compare-may-miss-max-wait = 无法确认 { $queue } 能达到 --max-wait 的要求

## app/cli/explain

explain-paste-message-then = 请粘贴诊断信息，然后在新的一行按 Ctrl-D（Windows 上是 Ctrl-Z 再回车）。
explain-nodes-yarn-site = --nodes、--yarn-site、--task-time 和 --at 没有用到：这份输入自带数据
explain-simulate-configuration-scheduler = 要模拟一份配置或 /scheduler 的返回，请加上 --queue、--am 或 --tasks
explain-shows-no-wait = 这里看不出 { $wanted } 在等待。
explain-scene-apps-own = { $name } 是场景，自带应用
explain-queue-am-tasks = --queue、--am、--tasks、--apps 和 --user 要和配置一起使用；另见 --app
explain-see-tasks-nodes = 参见 --tasks 和 --nodes；最大分配单位由 --yarn-site 给出
explain-holds-no-diagnostic = { $name } 里既没有容量调度器的诊断信息，也不是场景或配置
explain-give-diagnostics-apps = 请提供应用页面上的 Diagnostics，或 `yarn application -status ID` 的输出
explain-unknown-app = 未知的应用 `{ $wanted }`
explain-no-patch = 没有写出补丁：方案不改动队列配置，或者没有可修改的 XML 或 key=value 文件

## app/cli/export

export-run-no-queues = { $name } 的这次运行没有队列
export-configuration-no-acls = 这份配置没有 ACL，任何人都可以向每个队列提交应用并管理它
export-keep-clusters-acls = 要保留集群的 ACL，请导出到它的 capacity-scheduler.xml 的副本上
export-already-these-settings = { $name } 里已经是这些配置
export-only-these-properties = { $name } 里只改动了以下配置项
export-at-end-cannot = --at-end 无法写出作用于 root 的 `Set`
export-these-belong-yarn = 以下配置需要写在 yarn-site.xml 里
export-these-queues-they = 导出的是初始配置；加上 --at-end 可包含场景中 `Set` 步骤的修改
export-hadoop-no-setting = Hadoop 没有与 `user_limit_formula`、`fix_yarn_11396` 对应的配置项

## app/cli/import

import-log-needs-queues = 日志需要配上当时的队列配置
import-add-config-capacity = 请加上 --config capacity-scheduler.xml
import-queues-configurations-apps =
    // 队列来自配置文件。应用只是示例，申请的资源超过了单个用户的上限：
    // 换成你自己的应用，再用 `yarnscope explain` 查看。{"\u000A"}
import-scene-would-larger = 生成的场景会超过 { $max_file_mb } MB 的上限
import-workload-cannot-played = 这些应用无法模拟：{ $cause }
import-lists-no-finished = { $name } 里没有已结束的应用
import-save-ws-v1 = 请保存 /ws/v1/cluster/apps
import-no-resourcemanagers-log = { $name } 不是 ResourceManager 的日志：没有一行以时间开头
import-lines-should-start = 日志行应以 2026-03-02 09:14:07,123 这样的时间开头
import-no-app-accepted = { $inputs } 里没有任何应用被接受
import-give-resourcemanagers-own = 请提供 ResourceManager 自己的日志，级别为 INFO

## app/cli/input

input-scene-cluster-own = { $name } 是场景，自带集群
input-nodes-yarn-site = --nodes、--yarn-site、--shared-label 和 --groups 要和调度器配置一起使用
input-scene-not-scheduler = { $name } 是场景，不是调度器配置
input-add-nodes-such = 请加上 --nodes，例如 --nodes 6x16g 表示 6 个 16 GB 的节点

## app/cli

cli-there-no-command = 没有命令 `{ $first }`；是否应为 `{ $command }`？

## app/cli/new

new-there-no-bundled = 没有叫 `{ $story }` 的内置故事
new-already-exists = { $name } 已经存在
new-choose-another-name = 请换一个名字或目录；`new` 从不覆盖文件
new-cannot-create-folder = 无法创建 { $name }：所在的目录不存在
new-cannot-create = 无法创建 { $name }：{ $kind }

## app/cli/options

options-write-1920x1080-each = 请写成 1920x1080，每边在 16 到 8192 之间
options-several-runs-first = { $name } 里有多次运行，这里用的是第一次
options-no-run = { $name } 里没有运行 `{ $wanted }`
options-one = ，或以下名字之一：{ $names }
options-give-run-number = --run 可以是 1 到 { $count } 的编号{ $or_names }

## app/cli/progress

progress-trying-settings = 正在尝试各种配置

## app/cli/publish

publish-voice-speaks-one = 配音一次只能用于一个故事
publish-name-scene-publish = 请指定要发布的场景

## app/cli/record

record-not-after-from = --to { $to_s } 不在 --from { $from_s } 之后
record-cannot-listen-ctrl = 无法监听 Ctrl-C：{ $cause }
record-no-chapters = { $name } 没有章节
record-from-choose-part = 可以用 --from 和 --to 按时间选取
record-does-not-name = `{ $wanted }` 不能确定是 { $name } 的哪一章
record-chapters = 它的章节有：{ $list }
record-give-seconds-from = 请给出不小于 0 的秒数

## app/cli/snapshot

snapshot-already-exists-not = { $output } 已经存在，而且不是空目录
snapshot-snapshot-cannot-taken = 快照无法重拍，所以不会覆盖：请换一个名字
snapshot-neither-url-nor = `{ $name }` 既不是 URL，也不是目录
snapshot-cannot-write = 无法写入 { $output }：{ $cause }
snapshot-saved = 已保存到 { $output }：{ $names }。
snapshot-see-why-apps = 查看应用为什么在等待：yarnscope explain { $output }
snapshot-holds-no-replies = { $name } 里没有 /ws/v1/cluster/scheduler 或 /apps 的响应

## app/cli/still

still-no-beat-beats = { $name } 没有第 { $number } 步：步骤只有 1 到 { $beat_count }
still-yarnscope-script-lists = `yarnscope script` 可以列出各步
still-ends-at-last = { $name } 在第 { $duration_s } 秒结束，这里是它的最后一幅画面

## app/cli/stream

stream-larger-than-limit = { $name } 超过了 { $max_reply_mb } MB 的上限
stream-ask-less-ws = 请缩小查询范围，例如 /ws/v1/cluster/apps?states=ACCEPTED,RUNNING
stream-file-cut-off = 文件不完整；`zcat FILE > rm.log` 可以恢复已有的部分

## app/cli/voice

voice-named-and-other = --voice 指定了语音，就不能再用 --speak 或 --takes
voice-quote-not-closed = 有引号没有闭合
voice-name-program = 请指定一个程序

## app/player

player-yarnscope-player-must = YARNSCOPE_PLAYER 必须指向构建好的播放器；页面带实验室时，其中也要有实验室
player-build-does-not = 这个版本没有内置浏览器播放器
player-sources-folder-scripts = 在源码目录运行 `scripts/run publish ...` 会先构建再发布；`scripts/package` 生成的程序自带播放器

## app/stage/driver

driver-install-vulkan-driver = 请安装 Vulkan 驱动；在 Debian 或 Ubuntu 上，`sudo apt install mesa-vulkan-drivers libvulkan1` 提供的驱动不需要 GPU
driver-install-update-graphics = 请安装或更新显卡驱动：yarnscope 需要 Vulkan、Metal 或 DirectX 12
driver-trace-explain-limits =
    { $advice }。
    `trace`、`explain`、`limits` 和 `check` 不需要驱动
driver-found-no-graphics = 没有找到显卡驱动
driver-cannot-use-graphics = 无法使用显卡驱动 { $name }：{ $cause }

## app/stage/headless

headless-graphics-driver-draws = 这个显卡驱动每边最多绘制 { $limit_px } 像素
headless-graphics-driver-failed = 显卡驱动出错：{ $cause }
headless-smaller-size-needs = 调小 --size 可以少占一些显存

## app/window/browser

browser-link-exactly-ctrl = 指向当前画面的链接（Ctrl+E）

## app/window/browser/wish

wish-not-what-link = 链接的内容无法完整显示
wish-links-not-run = 这次运行里没有链接指定的 { $field }

## app/window/cluster_prompt

cluster-prompt-how-large-cluster = 集群有多大？
cluster-prompt-describes-queues-but = { $name } 里没有节点信息。6x16g 表示 6 个 16 GB 的节点，6x16384m,8 同时给出 vcore 数；多组节点之间用空格分开。
cluster-prompt-open = 打开

## app/window/desktop/display

display-yarnscope-record-scene = `yarnscope record SCENE -o talk.mp4`、`yarnscope still SCENE --at 10 -o frame.png` 和 `yarnscope explain SCENE` 不需要显示器
display-debian-ubuntu-sudo = 在 Debian 或 Ubuntu 上：sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxrandr2 libxkbcommon-x11-0
display-needs-libwayland-client0 = 它需要 libwayland-client0 和 libxkbcommon0；要改用 X11，请取消 WAYLAND_DISPLAY
display-cannot-open-window = 无法打开窗口：{ $cause }
display-cannot-open-window-wayland = 无法在 Wayland 显示 `{ $wayland }` 上打开窗口
display-cannot-open-window-there = 无法打开窗口：没有显示器（未设置 DISPLAY 或 WAYLAND_DISPLAY）
display-cannot-open-window-one = 无法打开窗口：缺少某个 X11 库
display-cannot-open-window-display = 无法打开窗口：显示 `{ $display }` 没有响应
display-check-display-connect =
    请检查 DISPLAY，或用 `ssh -X` 连接
    { $without_a_display }

## app/window/desktop

desktop-window-was-interrupted = 窗口被中断

## app/window/explainer

explainer-why-waits = 为什么在等待
explainer-simulating-fixes = 正在模拟各种修改……
explainer-close = 关闭
explainer-about-the-files = 关于这些文件
explainer-each-app = 逐个应用
explainer-copy-patch = 复制补丁

## app/window/export

export-export = 导出…
export-exporting = 正在导出 { $percent }%
export-video-gif-pdf = 导出视频、GIF、PDF 或幻灯片（Ctrl+E）
export-export-2 = 导出
export-exported = 已导出 { $path }
export-cannot-export = 无法导出 { $path }
export-getting-ready = 正在准备……
export-downloading-voice = 正在下载语音……
export-speaking = 正在合成语音……
export-drawing = 正在绘制……
export-hide = 后台继续
export-stop-exporting = 停止导出
export-format = 格式
export-size = 尺寸
export-range = 范围
export-whole-story = 全部
export-chapter = 当前章节
export-captions = 字幕
export-picture = 画面内
export-left-out = 不显示
export-voice = 配音
export-silent = 无声
export-narrated = 朗读字幕
export-notes = 备注
export-none = 不带
export-under-each-page = 印在每页下方
export-language-theme-windows = 语言和主题与窗口一致。
export-choose-file = 选择文件…

## app/window/help

help-play-pause = 播放或暂停
help-previous-next-decision = 上一个或下一个调度决定
help-previous-next-beat = 上一步或下一步
help-slower-faster = 减速或加速
help-present = 开始演示
help-present-speakers-window = 开始演示并打开演讲者视图
help-play-beat-finish = 播放下一步，或立即播完
help-back-one-beat = 回到上一步
help-blank-screen = 黑屏
help-dot-follows-mouse = 跟随鼠标的激光点
help-play-without-clicks = 连续播放或暂停
help-speakers-window = 演讲者视图
help-swap-screens = 交换屏幕
help-back-window = 返回窗口
help-overview-all-beats = 全部步骤一览
help-jump-chapter = 跳到某一章
help-previous-next-chapter = 上一章或下一章
help-first-last-beat = 开头或结尾
help-switch-language = 切换语言
help-dark-light = 深色或浅色
help-full-screen = 全屏
help-show-hide-laboratory = 显示或隐藏实验室
help-explain-why-apps = 解释应用为什么在等待
help-back-script = 回到原场景
help-compare-script = 与原场景对比
help-undo-redo = 撤销或重做
help-save = 另存为
help-open-scene-configuration = 打开场景或配置
help-paste-one-diagnostic = 粘贴场景、配置或诊断信息
help-copy-link = 复制链接
help-export-video-hand = 导出视频或讲义
help-list = 显示本列表
help-close-what-open = 关闭浮层，不会退出
help-quit = 退出
help-keys = 按键

## app/window/intake

intake-no-scene-scheduler = 它不是场景、调度器配置，也不是 Capacity Scheduler 的诊断信息
intake-cannot-use-what = 无法使用粘贴的内容

## app/window/link

link-links = 链接里的 { $field }
link-links-damaged = 链接里的 { $field } 已损坏
link-may-been-cut = 链接可能被截断了
link-link-unknown = 链接里的 { $field } 无法识别
link-links-what-if = 无法使用链接里的假设：{ $cause }
link-links-at-not = 链接里的 `at` 不是秒数
link-links-beat-not = 链接里的 beat 不是 1 到 { $count } 的数字

## app/window/loader

loader-simulating = 正在模拟 { $name }
loader-error-last-good = { $name } 有错误，当前显示的是上一个正确的版本
loader-cannot-open = 无法打开 { $name }
loader-reading = 正在读取 { $name }…

## app/window/mode

mode-p-returns-window = 按 P 返回窗口，按 H 查看全部按键。

## app/window/notices

notices-warnings = { $count } 条警告
notices-rests-on-assumptions = 这段演示基于一些假设，点“解释”可以查看。

## app/window/opening

opening-no-beat = { $name } 没有第 { $beat } 步
opening-give-beat-number = --beat 应是 1 到 { $count } 的数字

## app/window/overview

overview-click-beat-use = 点击任意一步，或用方向键和回车选择。按 Esc 返回。

## app/window/scene_bar

scene-bar-present = 演示
scene-bar-full-screen-one = 全屏演示，每按一次走一步（F5）
scene-bar-why-what-if = 查看原因，试改参数（I）
scene-bar-lab = 实验室
scene-bar-why-apps-wait = 应用为什么在等待，怎样修改（E）
scene-bar-explain = 解释
scene-bar-switch-theme-t = 切换主题（T）
scene-bar-list-keys-h = 查看全部按键（H）
scene-bar-stories-sandbox = 全部故事和沙盒
scene-bar-scene-scheduler-configuration = 打开场景或调度器配置，也可以把文件拖进窗口（Ctrl+O）
scene-bar-open = 打开…
scene-bar-menu = 菜单
mark-mark = English
scene-bar-light = 浅色
scene-bar-dark = 深色

## app/window/screens

screens-speaker-yarnscope = 演讲者视图 — yarnscope

## app/window/speaker

speaker-screen-blank = 屏幕已变黑
speaker-overview = 一览
speaker-pointer = 激光点
speaker-laboratory = 实验室
speaker-blank = 黑屏
speaker-swap-screens = 交换屏幕
speaker-reset = 重新计时
speaker-next = 下一步
speaker-back = 上一步
speaker-last-beat = 这是最后一步
speaker-next-click = 再按一次

## app/window/transport

transport-previous-decision = 上一个调度决定（←）
transport-play-pause-space = 播放或暂停（空格）
transport-next-decision = 下一个调度决定（→）
transport-beat = 第 { $beat } / { $count } 步
transport-speed = 播放速度（↑ ↓）

## Scenes

spans-one-unit = { $prefix }ms、{ $prefix }s 和 { $prefix }min 只能写一个
repeat-times = 一个实验里重复提交的次数应在 1 到 { $most } 之间
repeat-only-in-files = Repeat 只能写在场景文件里

## Stories

cast-unknown-colour = `{ $colour }` 不能用作 { $name } 的颜色；请写成 "#E8590C" 这样，或从 { $known } 中选一个
cast-same-colour = { $name } 和 { $other } 颜色相同，但队列不能使用用户的颜色
cast-user-or-queue = 用户或队列
caption-moves = 这一拍的动作依次是：{ $moves }
caption-out-of-order = 对应 `{ $name }` 的词排在了更晚的动作之后
caption-unknown-tie = `{ $name }` 既不是动作，也不是画面上的东西；{ $listed }
chart-limits = 一张图可以有 1 到 { $series } 条曲线，最多 { $marks } 个刻度
chart-axis = 图的 `up_to` 必须大于 0，刻度必须是数字
chart-one-unit = 一张图的曲线共用一条纵轴，但单位分别是 { $one } 和 { $other }
material-table-row = 表格第 { $row } 行有 { $count } 格，应为 { $wanted } 格
arithmetic-too-long = 一个算式最多可以有 { $most } 个运算符和括号
arithmetic-no-value = `{ $text }` 算不出结果：单位不匹配，或者除以了 0

## Generated captions of floods

flood-submissions = 到 { $time }，又提交了 { $count } 个应用，但没有 container 启动或结束。
flood-no-change = 直到 { $time }，没有 container 启动或结束。
flood-grows = 心跳把空闲内存分给 { $who }，用量从 { $from } [@end|涨到 { $to }]，时间是 { $time }。
flood-takes-over = { $other } 腾出的内存分给了 { $who }，用量从 { $from } [@end|涨到 { $to }]，时间是 { $time }。
flood-turns-over = { $who } 的 container 结束一批、补上一批，到 { $time } 用量仍是 { $to }。
flood-preempted = 抢占让 { $who } 的用量从 { $from } [@end|降到 { $to }]，时间是 { $time }。
flood-shrinks = container 陆续结束，{ $who } 的用量从 { $from } [@end|降到 { $to }]，时间是 { $time }。
flood-then-waits = 其余的要等：{ $cause }。

## Flaws

flaws-tie-off-stage = 说到“{ $word }”时，它所指的东西不在画面上
flaws-line-through = 有一条线从“{ $text }”上穿过
flaws-overlaps = “{ $text }”和“{ $other }”重叠

## The stage

holding-lit = 高亮部分
chamber-gate = 闸门
weighing-by-the-record = 账上是
weighing-not-counted = 不计入
record-card = 队列的账
record-attempts = attempt 数
record-holds = 已用
steps-gather = 合计
steps-cut = 切分
steps-bound = 限定
steps-stretch = 加权
steps-in-all = 共 { $size }
steps-not-asking = 没在申请的用户占着
steps-up-to-capacity = 补足到容量
bounds-cap = { $capacity } × { $factor }
bounds-floor = { $current } 的 { $percent }%
from-capacity-round = 向上取整
from-capacity-factor = × user-limit-factor { $factor }
from-capacity-of = 集群的 { $percent }%
from-capacity-one-cell = ，但至少一格
from-capacity-share = 份额更小，取份额

## narration

narration-refresh-changes-one = 刷新配置：{ $queue } 的 { $setting } 从 { $from } 改为 *{ $to }*。
narration-refresh-changes-several = 刷新了几项配置，其中 { $queue } 的 { $setting } 从 { $from } 改为 *{ $to }*。

## am-limits

am-limits-of-user = 单用户 AM 上限
am-limits-of-queue = 队列 AM 上限

## operator/explain/finding

basis-seen = 实际所见
basis-worked-out = 据此推算
basis-simulated = 模拟

## operator/explain/answer

answer-and-more = { $named }，另有 { $more } 个
answer-outlook = { $app }：{ $notes }
answer-what-next = 接下来会怎样
answer-assumed = 模拟时的假设
answer-apps = { $count } 个应用
answer-for-one = 以 { $name } 为例：{ $reason }
answer-one-of = 原因是其中之一：{ $codes }。
answer-likely = 这是最可能的原因，但不能确定。也可能是：{ $codes }。
answer-store-is-mutable = 这个集群的配置保存在可变存储里。应用方案的命令：
answer-patch-and-refresh = 应用方案：修改你的配置文件（--patch 文件名 可以写出补丁），然后执行：
answer-edit-and-refresh = 应用方案：把它们写进 capacity-scheduler.xml，然后执行：
answer-site-first = yarn.resourcemanager 开头的配置项要写进 yarn-site.xml，然后再执行下面的命令。
answer-site-and-restart = 这些配置项要写进 yarn-site.xml。使用可变存储时，ResourceManager 要到下次启动或修改队列时才会读取它。

## operator/explain/observed

observed-most-free = 各节点最多只剩 { $limit }
observed-out-of = 总量是 { $limit }
observed-limit = 上限是 { $limit }
observed-asks = 它申请 { $size }
observed-in-use = 已用 { $used }
observed-no-nodes = 没有正在运行的节点{ $place }，所以没有资源可分
observed-parallel-apps = 同时运行的应用数已经达到 max-parallel-apps
observed-queue-am-limit = 加上它的 AM 就会超过队列 AM 上限{ $place }
observed-user-am-limit = 加上它的 AM 就会超过用户 AM 上限{ $place }
observed-queues-maximum = 加上这个请求就会超过队列最大容量{ $place }
observed-maximum-of = 加上这个请求就会超过 { $whose } 的最大容量{ $place }
observed-user-limit = 用户已经超过用户资源使用上限{ $place }
observed-cluster-full = 集群已满{ $place }
observed-no-room = 没有节点放得下{ $place }
observed-other-resource = 内存和 vcore 之外的某种资源已经用完{ $place }
observed-not-activated = 它还没有被激活，说明受限于某个 AM 上限，但从这里看不出是哪一个
observed-nothing-holds = 从这些数字看，没有哪项限制挡住它
observed-undecided = 从这些数字看不出是什么挡住了它
observed-because = { $cause }：{ $figures }。
observed-the-size = 请求的大小
observed-the-use = 已用量
observed-the-limit = 上限

## operator/explain/present

present-list-is-partial = 列出的应用都没有在等待，但列表不完整，别的应用可能在等。
present-apps-failed = 已经失败的应用：{ $apps }。可以用 --app 查看其中一个。
present-does-not-say = 这份响应没有给出待分配的量。
present-nothing-pending = 没有待分配的请求，所以没有应用在等待。
present-something-pending = 有请求在等待分配。再加上 /apps 的响应就能知道是哪些应用。
present-waiting-of-listed = 列出的 { $all } 个应用里有 { $named } 个在等待。列表不完整。
present-apps-waiting = { $all } 个应用里有 { $waiting } 个在等待。
present-apps-without-am = 有 { $count } 个应用还没有 AM。
present-neither-active = 在 /scheduler 里它既不算 active 也不算 pending，只有这项限制会造成这种情况。
present-containers = 大约 { $count } 个 container{ $on_label }
present-waits-for = 它正在运行，还在等待 { $wanted }。
present-look-again = 这个请求可能刚刚提出，也可能限定了节点。请稍后再看一次。
present-if-they-ask = 如果再申请，就要等待。
present-of-limit = ，没有超过用户资源使用上限 { $limit }
present-holds = 用户占用 { $held }{ $limit }。
accounts-list-is-partial = 应用列表不完整：集群里另有 { $unlisted_mb } MB 已用资源和 { $unlisted_requests } 个待分配请求，不属于任何列出的应用。列表可能被过滤过、被 ACL 隐藏，或不是同一时刻的。请用管理员身份保存 /ws/v1/cluster/apps?states=ACCEPTED,RUNNING。

## operator/explain/past

past-waited-from = 日志显示它从 { $from } 到 { $to } 一直在等 AM，共 { $all }。
past-waits-to-the-end = 日志显示它从 { $from } 起一直在等 AM，到日志结束时已等了 { $all }。
past-waited-until-killed = 日志显示它从 { $from } 起一直在等 AM，直到 { $to } 被 kill 或失败，共 { $all }。
past-not-activated = 当时它还没有被激活。
past-activated = 当时它已经被激活。
past-none-waited = 日志显示，{ $time } 时没有应用在等 AM。
past-apps-waited = 日志显示，{ $time } 时有 { $waiting } 个应用在等 AM。
past-waited = { $app }（从 { $time } 起等了 { $wait }）
past-longest-waits = 已经结束的 AM 等待里最长的：{ $waits }。可以用 --at 查看某一时刻。

## operator/explain/question

question-samples = 输入里没有应用，下面这些是示例应用。可以用 --queue、--am 和 --tasks 试试你自己的作业。
question-stock-settings = 没有给出配置，所以假设用 Hadoop 的默认配置：一个队列占整个集群，AM 比例 0.1，user-limit-factor 为 1，没有其他应用在运行。
question-asynchronous = 调度器按异步方式运行，这是 Hadoop 3.5.0 的默认行为；见 --hadoop。
question-log-also-says = 日志里还提到：{ $reason }
question-try-the-job = 想知道能放下几个 executor，请加上 --nodes（例如 --nodes 6x16g）再运行一次；如果有 capacity-scheduler.xml 或快照，也一并给出。
question-executors-granted = 它的 AM 申请了 { $asked } 个 executor，已经拿到 { $granted } 个。
question-executors = 这个作业申请 { $asked } 个 executor，能拿到 { $granted } 个。
question-executors-by-memory = 只看内存和 vcore，{ $asked } 个 executor 里能放下 { $granted } 个。最终结果取决于它申请的其他资源。
question-no-what-if = 无法模拟这个集群，所以没有方案：{ $cause }
question-one-replay = 这只是日志的一种回放。`yarnscope compare` 会用多种回放给出一个范围。
question-no-plan-for-a-miss = 回放没能重现日志，所以不给方案：{ $miss }。
question-maximum-allocation = 没有给出 yarn-site.xml。Hadoop 默认的最大分配量（8192 MB、4 个 vcore）会拒绝这个作业，所以假设它等于最大的节点：{ $memory_mb } MB、{ $vcores } 个 vcore。
question-keep-names-nothing = --keep `{ $pattern }` 没有匹配到任何方案可能修改的配置项

## operator/explain/what_if

what-if-task-time = 没有给出运行时间的任务或应用，按运行 { $time }计算；见 --task-time。
what-if-other-verdict = 在模拟里挡住它的是 { $code }，与实际不符，所以不对这个应用作预测。
what-if-no-wait = 模拟没能重现这次等待，所以不对这个应用作预测。

## operator/evidence

intake-not-used = 没有用到：{ $names }
evidence-no-scene = { $name } 里没有场景、调度器配置、快照或 ResourceManager 的日志
evidence-try-explain = `yarnscope explain` 还能读取单条消息和单份响应

## host/http

http-no-certificate = { $path } 里没有 PEM 格式的证书
http-convert-to-pem = 请用 `openssl x509 -inform der -in FILE` 或 `keytool -list -rfc -keystore FILE` 转换

## operator/replay/fit

fit-starts-what-never-did = { $queue } 里有个应用等了 { $seen }仍没有 AM，回放却在 { $replayed }后就启动了它
fit-misses-worst-wait = { $queue } 里等 AM 最久的实际是 { $seen }，回放却是 { $replayed }

## Bets

bet-right = 答对了。{ $reply }
bet-wrong = 不对，是“{ $answer }”。{ $reply }
bet-no-question = 这些选项前面没有 Ask
bet-count = 一道竞猜题要有 2 到 { $most } 个选项
bet-not-one-right = 这些选项里有 { $count } 个成立，但必须恰好有一个
bet-judged-at = 判定发生在 { $t_ms } 毫秒：下一个 Reveal 处，没有则在下一条字幕处
what-if-number-words = 零 两 二 三 四 五 六 七 八 九 十 半 翻倍 正好

## Knobs

knob-unknown = 这里没有 `{ $name }` 这个配置项
knob-bad-range = `{ $written }` 的范围至少要包含两个值，例如 5..50
knob-on = 开
knob-off = 关

## Playing

quiz-title = 你来当调度器：第 { $number } 题，共 { $count } 题
quiz-offer = 节点 { $node } 空着 { $free }，{ $user } 申请 { $size }。你给不给？
quiz-grant = 分配
quiz-wait = 继续等
quiz-passes = 没有哪道闸门拦它。{ $gate }：{ $numbers }。
quiz-fails = 拦住它的是这道闸门。{ $gate }：{ $numbers }。
quiz-score = { $count } 次决定里，你有 { $right } 次和 Hadoop 一致。
gains-more-jobs = { $name } 多完成 { $jobs } 个作业
gains-fewer-jobs = { $name } 少完成 { $jobs } 个作业
gains-more-containers = { $name } 多得到 { $count } 个 container
gains-fewer-containers = { $name } 少得到 { $count } 个 container
gains-cut-short = { $name } 有 { $cut } 个运行中的 container 被中断
gains-waits-less = { $name } 少等 { $time }
gains-waits-longer = { $name } 多等 { $time }
gains-does-better = { $name } 受益
gains-does-worse = { $name } 受损
gains-mixed = { $name } 的作业有的受益、有的受损
gains-and-others = { $clause }（另有 { $others } 人）
gains-gain-but-loss = { $gain }，但 { $loss }。
gains-only-gain = { $gain }，没有人受损。
gains-only-loss = { $loss }，没有人受益。
gains-others-same = 原有的作业不受影响。
gains-containers = container { $from } → { $to }
gains-containers-hint = 已分配，且没有被抢占或丢失的。
gains-finished = 完成的作业 { $from } → { $to }
challenge-needs = 挑战需要 1 到 { $most } 个目标、1 到 { $most } 个旋钮，par 要在 1 和旋钮数之间
challenge-twice = 这个 run 已经有一个挑战了
challenge-starts-solved = 还没动旋钮，目标就全部达成了
challenge-solution-misses = 答案没有达成这个目标：`{ $when }`
challenge-over-par = 答案动了 { $changes } 个旋钮，而 par 是 { $par }
challenge-no-knob = `{ $name }` 不是这个挑战的旋钮
challenge-out-of-range = { $name } 必须在 { $least } 到 { $most } 之间，现在是 { $value }
challenge-falls-to-ends = 把所有旋钮都拖到头，就能解开这个挑战
challenge-strays = 只有挑战给出的旋钮才算数，这些不算：{ $names }
challenge-solved = 改了 { $changes } 处就解开了。标准是 { $par } 处。
challenge-unsolved = 结束时{ $count } 个目标，达成 { $met } 个。标准是改 { $par } 处。
challenge-unknown = 没有 `{ $wanted }` 这道关卡；这个故事共有 { $count } 道
booth-invitation = 轮到你了：
mark-no-challenge = { $name } 里没有 `Challenge`
mark-which-challenge = 请用 --challenge 指明这是哪一关的答案
mark-not-all-solved = { $count } 份答案中有 { $solved } 份过关

## The light player

viewer-too-costly = 这个链接要做的模拟太久，只有实验室能运行

## Articles

article-not-a-time = 时间是 0 到 { $most } 之间的秒数
article-not-a-field = 插图的每一行都应写成 `名称: 值`
article-unknown-field = 插图没有 `{ $key }` 这一项
article-field-twice = 这幅插图已经有 `{ $key }` 了
article-no-span = 故事里没有名为 `{ $span }` 的章节
article-empty-span = 故事在那里没有任何画面；写上 `shot` 就能显示这次运行
article-not-a-choice = 选项写成 `文字 | 条件 | 回应`，回应可以不写
article-no-scene = 这幅插图没有写 `scene`
article-span-with-shot = 章节有自己的镜头；写了 `shot` 就请指定 `run`
article-needs-shot = `{ $key }` 要和 `shot` 一起用
article-private-character = 文章里不能有 U+E000 和 U+E001 这两个字符
article-too-many = 一篇文章最多 { $figures } 幅插图、{ $parts } 个数值和图片
article-open-if = 每个 `if` 都要在同一段、同一层强调里用 `end` 结束，中间最多一个 `else`，不能再有 `if`
article-unsafe-link = 链接只能指向 http、https、mailto 或站内位置
article-remote-image = 图片请写成 `![说明](文件)`，并使用本地文件：页面不会向其他主机发请求
article-escape-brace = 只想写花括号时，请在前面加反斜杠
article-no-figure = 数值要来自某幅插图，可这篇文章没有插图
article-no-knob = 上面那幅插图没有 `{ $name }` 这个旋钮
article-no-title = 文章要以标题开头，例如 `# 容量限制了什么`
