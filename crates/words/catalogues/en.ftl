### The words of yarnscope in English. docs/reference/translating.md says how to add a language.

## The language itself

language-name = English
# On the button that chooses it.
language-button = EN
# The voice that `--voice` uses.
language-voice = af_heart

## The page around the player

page-privacy = Nothing that you drop or paste leaves this browser.
page-about = Licences
page-restart = Start from the beginning
page-no-web-gl = The laboratory needs WebGL2, which this browser lacks or has switched off. Try a current Chrome, Edge, Firefox or Safari, with graphics acceleration on.
page-too-old = This browser is too old for this page, or has WebAssembly switched off.
page-needs-server = This is a site, which a web server must serve. For a page that opens from a disk, publish to NAME.html.
page-cannot-fetch = Cannot fetch
page-lost-graphics = The browser has taken the graphics away from this page. Reload it.
page-copied = The link is copied.
page-copied-scene = The link is copied. It holds your whole scene.
page-copy-by-hand = Copy this link:
page-link-too-long = This scene is too large for a link. Save it, and share the file.
page-too-large = A page takes at most 200 files of 64 MB in all.
page-cannot-read = Cannot read
page-tab-blocked = The browser has blocked the speaker's tab. Allow pop-ups for this page.
page-no-stage = The speaker's tab follows a presentation. Open that, and press S there.
page-cannot-explain = The explanation stopped unexpectedly.
page-paste = Paste a message…
page-paste-label = Paste an app's diagnostics, lines of a log, a reply, a configuration or a spark-submit command. Nothing leaves this browser.
page-paste-send = Explain
page-paste-cancel = Cancel
page-your-bet = Your bet.
page-again = Play again
page-bet = Make a bet
page-quiz = Be the scheduler
page-leave-quiz = Back to the story
page-no-quiz = This story has no decisions to make.
page-challenges = Challenges
page-stories = More stories
page-goals = Goals
page-hint = Hint
page-next-challenge = Next challenge
page-last-challenge = That was the last. Solved:
page-copy-link = Copy link
page-play = Play
page-pause = Pause
page-back = Back
page-next = Next
page-step = Next decision
page-why = Why does it wait?
page-close = Close
page-other-gates = The other gates
page-what-if = What if
page-reset = Undo the changes
page-compare = Compare
page-laboratory = Open in the laboratory
page-present = Present
page-leave-presenter = Stop presenting
page-time = Playing time
page-theme = Dark or light
page-language = English
page-home = Articles
page-overview = All beats
page-met = met
page-unmet = not met
page-loading = Loading…
page-notes = Notes
page-next-click = At the next click
page-blank = The screen is blank
page-no-story = This page has no such story:
page-no-view = The link names a view that there is not.
page-no-lab = This page was published without the laboratory.
page-keys = Keys
page-key-list = Space or K: play. PageDown, PageUp: next and previous beat. Arrows: decisions, or beats while presenting. 1 to 9: answer a bet, or go to a chapter. [ and ]: chapters. Home, End. O: all beats. Y: a bet. G: be the scheduler. N: challenges. R: undo the changes. C: compare. I: laboratory. L: language. T: theme. F5: present. P: start or stop presenting. F: full screen. B: blank. D: pointer. S: the speaker’s tab.
page-typing = The text being edited

## The window

window-fetching-fonts = Fetching the fonts for 中文…

## The file chooser

chooser-title-select-file = Open a scene or a scheduler configuration
chooser-title-save-file = Save as
chooser-cancel = Cancel
chooser-overwrite = Overwrite
chooser-reload = Reload
chooser-working-directory = Go to working directory
chooser-show-hidden = Show hidden
chooser-heading-places = Places
chooser-heading-devices = Devices
chooser-heading-removable-devices = Removable Devices
chooser-home-dir = Home
chooser-desktop-dir = Desktop
chooser-documents-dir = Documents
chooser-downloads-dir = Downloads
chooser-audio-dir = Audio
chooser-pictures-dir = Pictures
chooser-videos-dir = Videos
chooser-selected-file = Selected file:
chooser-file-name = File name:
chooser-file-filter-all-files = All Files
chooser-save-extension-any = Any
chooser-open-button = Open
chooser-save-button = Save
chooser-cancel-button = Cancel
chooser-overwrite-file-modal-text = already exists. Do you want to overwrite it?
chooser-err-empty-folder-name = Name of the folder cannot be empty
chooser-err-empty-file-name = The file name cannot be empty
chooser-err-directory-exists = A directory with the name already exists
chooser-err-file-exists = A file with the name already exists

## Other errors

syntax-other = { $cause }
syntax-unknown-step = unknown step `{ $found }`
syntax-unknown-name = unknown name `{ $found }`
telling-expected-text = a text: "words", or (en: "words", zh: "文字")

## The command line

usage-invalid-value = `{ $value }` is no value for { $argument }
usage-unknown-argument = there is no argument `{ $argument }`
usage-missing-argument = { $argument } is needed
usage-conflict = { $argument } cannot go with { $other }
usage-see-help = see --help
progress-frames = frames

## core/vocabulary

word-capacity-scheduler = Capacity Scheduler
word-cluster = cluster
word-node = node
word-queue = queue
word-user = user
word-active-user = active user
word-app = app
word-job = job
word-task = task
word-request = request
word-heartbeat = heartbeat
word-memory = memory
word-vcores = vcores
word-label = node label
word-diagnostics = diagnostics
word-preemption = preemption
word-reservation = reservation
word-minimum-allocation = minimum allocation
word-maximum-allocation = maximum allocation
word-guarantee = guarantee
word-maximum = maximum
word-user-limit = user limit
word-am-limit = AM limit
word-am-percent = AM percent
word-minimum-percent = minimum percent
word-factor = factor
word-weight = weight
word-round-up = round up
word-round-down = round down
word-used = used
word-free = free
word-believed = on the books
word-overshoot = overshoot
word-capacity = capacity
word-current = current
word-share = share
word-cap = cap
word-base = base
word-limit = limit
word-passed = passed
word-exempt = exempt
word-failed = failed
word-granted = granted
word-reserved = reserved
word-refused = refused
word-rejected = rejected
word-waiting = waiting
word-activated = activated
word-running = running
word-finished = finished
word-killed = killed
word-crashed = failed
word-preempted = preempted
word-lost = lost with its node
verdict-no-nodes = no nodes
verdict-max-parallel-apps = held by max-parallel-apps
verdict-queue-am-limit = held by the queue's AM limit
verdict-user-am-limit = held by the user's AM limit
verdict-queue-maximum = would pass the queue's maximum
verdict-user-limit = above the user limit
verdict-no-room = no room on a node
verdict-max-apps = too many apps
verdict-max-apps-per-user = the user has too many apps
verdict-queue-stopped = the queue is stopped
verdict-unknown-queue = no such leaf queue
verdict-maximum-allocation = above the maximum allocation
verdict-access-denied = no permission
verdict-placement-rejected = rejected by placement rules
verdict-label-denied = the label cannot be used
verdict-invalid-request = the request is not valid
verdict-not-activated = not activated
verdict-awaiting-heartbeat = awaits a heartbeat
verdict-node-excluded = the node is ruled out
verdict-unhealthy-nodes = nodes are out of service
verdict-configuration-refused = the configuration was refused
verdict-other-scheduler = another scheduler
verdict-not-scheduler = not the scheduler's doing
verdict-unmodelled = not modelled
verdict-undecided = not enough evidence
verdict-within-limits = within its limits
verdict-yarn11396 = the queue forgot a user's use
verdict-books-disagree = the queue's figures disagree
gate-nodes-exist = nodes exist
gate-parallel-apps = parallel apps
gate-queue-am-limit = queue's AM limit
gate-user-am-limit = user's AM limit
gate-queue-maximum = queue's maximum
gate-user-limit = user limit
gate-node-room = room on a node
vocabulary-node-registered = Has a node registered?
vocabulary-may-one-more = May one more app run?
vocabulary-within-queues-am = Within the queue's AM limit?
vocabulary-within-users-am = Within the user's AM limit?
vocabulary-within-queues-maximum = Within the queue's maximum?
vocabulary-still-within-user = Still within the user limit?
vocabulary-does-fit-node = Does it fit on a node?
vocabulary-registered = registered
vocabulary-needed = needed
vocabulary-admitted = admitted
vocabulary-would-use = would use
vocabulary-limit = limit
vocabulary-holds = holds
vocabulary-needs = needs
vocabulary-most-free = most free
vocabulary-no-nodemanager-registered = no NodeManager has registered
vocabulary-may-run-at = { $queue } may run { $limit } at a time, and already runs { $amount }
vocabulary-am-would-bring = its AM would bring the AMs of { $queue } to { $amount }, above the queue's AM limit of { $limit }
vocabulary-am-would-bring-ams = its AM would bring { $user }'s AMs in { $queue } to { $amount }, above the user's AM limit of { $limit }
vocabulary-next-container-would = its next container would bring { $queue } to { $amount }, above the maximum of { $limit }
vocabulary-already-holds-above = { $user } already holds { $amount } in { $queue }, above the user limit of { $limit }
vocabulary-needs-one-node = it needs { $amount } on one node, and the emptiest node has { $limit } free

## core/naming

unit-seconds-after = {" "}s
duration-seconds = { $total_s } s
duration-minutes = { $minutes } min
duration-hours = { $hours } h
duration-minutes-seconds = { $minutes } min { $seconds } s
duration-hours-minutes = { $hours } h { $minutes } min
axis-seconds = s
axis-minutes = min
axis-hours = h

## core/error

error-did-you-mean = did you mean `{ $name }`?
error-expected-one = expected one of: { $candidates }

## core/policy/wording

wording-queue-use = queue use
wording-active-use = active use
wording-weights = weights
wording-partition = partition
wording-reach = reach
wording-even-part = even part
wording-own-limit = own limit
wording-rounded-up = , rounded up
wording-rounded-down = , rounded down
wording-queue-uses-only = as the queue uses only { $used }
wording-no-user-active = as no user is active
wording-factor-off-1 = as the factor is off (−1)
wording-nothing-guaranteed = as nothing is guaranteed
wording-label-shared = as the label is shared
wording-but-at-most = but at most 100%
mark-comma = ,{" "}

## core/scene/capacity

capacity-not = `{ $text }` is not { $forms }
capacity-capacity-such-25 = a capacity such as 25, "2w" or "[memory=4096,vcores=4]"

## core/scene/check/cluster

cluster-minimum-allocation-above = the minimum allocation of { $minimum } is above `maximum_allocation_{ $unit }`, { $maximum }
cluster-nodes-more-than = { $nodes_so_far } nodes are more than the limit of { $max_nodes }
cluster-node-mb-below = a node of { $memory_mb } MB is below the minimum allocation of { $minimum } MB
cluster-node-vcores-below = a node of { $vcores } vcores is below the minimum allocation of { $minimum }

## core/scene/check/labels

labels-cannot-label-hadoop = { $name } cannot be a label: Hadoop takes up to { $max_name_chars } ASCII letters, digits, `-` and `_`, starting with a letter or a digit
labels-each-label-needs = each label needs a name of its own, and { $name } is none
labels-labels-more-than = { $count } labels are more than the limit of { $max_labels }
labels-labels-times-queues = labels times queues and apps pass the limit of { $max_label_figures }
labels-out-range-label = { $size } is out of range for `{ $path }` on the label `{ $label }`: a percentage is from 0 to 100
labels-cannot-use-label = `{ $path }` cannot use the label `{ $label }`, since its parent cannot
labels-default-label-not = the default label `{ $label }` of `{ $path }` is not among its `accessible_labels`
labels-must-absolute-capacities = `{ $path }` must have absolute capacities on all its partitions or on none, and `{ $label }` differs
labels-children-mix-percentages = the children of `{ $path }` mix percentages and weights across the label `{ $label }`
labels-0-label-children = `{ $path }` has 0 on the label `{ $label }`, so its children must have 0 too
labels-capacities-children-label = the capacities of `{ $path }`'s children on the label `{ $label }` sum to { $sum }, not 100

## core/scene/check

check-needs-name = `{ $field }` needs a name
check-name-longer-than = this name is longer than the limit of { $max_name_chars } characters
check-name-control-character = the name { $name } has a control character, or a space at one end
check-must-finite-number = `{ $field }` must be a finite number from 0 up, not { $value }
check-must-at-least = `{ $field }` must be at least { $low }, not { $value }
check-above-limit = `{ $field }` is { $value }, above the limit of { $high }

## core/scene/check/placement

placement-there-more-than = there are more than the limit of { $max_rules } rules
placement-creates-queues-legacy = `{ $path }` creates its queues in the legacy way, so it cannot list any
placement-template-only-settings = a template has only settings, and no `name`, `path` or `queues`
placement-legacy-template-modelled = a legacy template of `{ $parent }` is modelled with a percentage, not { $capacity }
placement-flexible-template-needs = a flexible template of `{ $parent }` needs a weight such as "1w", not { $capacity }
placement-only-flexible-parent = only a flexible `parent_template` creates queues in its turn
placement-rules-path-empty = the rule's path `{ $path }` has an empty part
placement-rules-queue-not = the rule's queue `{ $full }` is not a leaf
placement-leaf-rules-cannot = `{ $full }` is a leaf, so the rule's `{ $path }` cannot be under it
placement-rules-queue-does = the rule's queue `{ $fixed }` does not exist or is ambiguous, and no parent creates it

## core/scene/check/release

release-no-weights-capacities = no weights as capacities, and { $queue } has one
release-only-whole-minimum = only whole minimum percents, and { $queue } has a fraction
release-no-flexible-auto = no flexible auto-creation of queues
release-no-absolute-capacity = no absolute capacity of nothing below a parent that has some, as { $queue } is
release-only-queue-mappings = only `queue-mappings`, which cannot say rule { $value }
release-hadoop-3-3 = Hadoop 3.3 has { $lacking }
release-play-3-4 = play it as "3.4" or "3.5"

## core/scene/check/settings

settings-maximum-capacity-below = the maximum capacity { $maximum } of `{ $path }` is below its capacity { $capacity }, so it can never reach its guarantee
settings-maximum-capacity-above = the maximum capacity { $maximum } of `{ $path }` is above 100
settings-hadoop-ignores-maximum = Hadoop ignores the maximum capacity { $maximum } of `{ $path }`, whose capacity is not absolute
settings-hadoop-ignores-maximum-capacity = Hadoop ignores the maximum capacity { $maximum } of `{ $path }`, whose capacity is absolute
settings-minimum-user-limit = the minimum user limit percent { $percent } of `{ $path }` is above 100
settings-capacity-out-range = the capacity { $capacity } of `{ $path }` is out of range: a percentage is from 0 to 100, a weight from 0w to 10000w, and resources are from 0 up
settings-maximum-capacity-must = the maximum capacity { $maximum } of `{ $path }` must be a percentage from 0 to 100, -1 for no maximum, or absolute resources
settings-1-turns-off = -1 turns it off
settings-weight-must-from = the weight of `{ $user }` must be from 0 up, not { $weight }

## core/scene/check/standing

standing-group-after-doubling = a group with `after`, `delay_ms` or `doubling_ms` cannot be found running

## core/scene/check/steps

steps-there-nothing-play = there is nothing to play: write `queues` (or `config`) and `steps`
steps-step-needs-queues = this step needs queues: write `queues` or `config`
steps-there-no-node = there is no node { $node }: they count from 1, and { $nodes } have joined
steps-node-already-lost = node { $node } is already lost
steps-set-steps-changes = `Set` steps and changes of nodes, times queues, pass the limit of { $max_queue_refreshes }
steps-unknown-label = unknown label `{ $label }`
steps-task-above-maximum = a task of { $size } { $unit } is above the maximum allocation of `{ $path }`, { $most } { $unit }
steps-label-not-among = the label `{ $label }` is not among the `accessible_labels` of `{ $path }`
steps-ms-must-above = `ms` must be above 0
steps-runs-duration-passes = the run's duration passes the limit of { $max_days } simulated days
steps-there-already-app = there is already an app named `{ $app }`
steps-there-more-than = there are more than the limit of { $max_apps } apps
steps-name-one = name one of: { $paths }
steps-unknown-queue = unknown queue `{ $queue }`
steps-queue-name-ambiguous = the queue name `{ $queue }` is ambiguous
steps-parent-auto-created = `{ $queue }` is a parent of auto-created queues, and takes no apps
steps-parent-queue-only = `{ $queue }` is a parent queue, and only a leaf takes apps
steps-apps-ask-more = the apps ask for more than the limit of { $max_tasks } containers
steps-task-above-maximum-allocation = a task of { $size } { $unit } is above the maximum allocation of { $maximum } { $unit }
steps-ask-less-raise = ask for less, or raise `{ $setting }`
steps-task-above-maximum-allocation-which = a task of { $size } { $unit } is above the maximum allocation, which the largest node holds to { $node } { $unit }
steps-hadoop-would-refuse = Hadoop would refuse this `Set`: it lowers the maximum allocation of `{ $path }`
steps-hadoop-would-refuse-set = Hadoop would refuse this `Set`:{" "}
steps-set-names-each = a `Set` names each queue by its full `path`, such as "root.a"
steps-set-cannot-add = a `Set` cannot add queues; give each child's own `path`
steps-unknown-queue-path = unknown queue path `{ $path }`
steps-root-always-whole = root always has the whole cluster, so its capacity cannot be set
steps-group-can-only = a group can only follow an earlier one, counted from 1, and { $group } is none
steps-fraction-must-from = `fraction` must be from 0 to 1, not { $fraction }
steps-app-not-been = the app `{ $app }` has not been submitted yet
steps-unknown-app = unknown app `{ $app }`

## core/scene/check/tree

tree-queue-tree-name = a queue of the tree has a `name`; `path` belongs in a `Set`
tree-queue-name-cannot = the queue name `{ $name }` cannot hold a dot, a comma or `${"{"}`
tree-there-two-queues = there are two queues named `{ $path }`
tree-queues-nested-past = queues are nested past the limit of a depth of { $max_depth }
tree-there-more-than = there are more than the limit of { $max_queues } queues
tree-cannot-running-while = `{ $path }` cannot be running while its parent `{ $stopped }` is stopped
tree-must-at-least = `{ $field }` must be at least 1, not { $own }
tree-maximum-allocation-above = the maximum allocation { $own } of `{ $path }` is above the cluster's, { $most }
tree-weight-above-which = the weight { $weight } of `{ $user }` in `{ $path }` is above { $most }, which is 100 divided by the minimum user limit percent of { $percent }
tree-lower-weight-queues = lower the weight, or the queue's minimum percent
tree-maximum-capacity-above = the maximum capacity { $shown } of `{ $path }` is above its parent's, { $above }
tree-maximum-capacity-below = the maximum capacity { $shown } of `{ $path }` is below its capacity { $capacity }
tree-children-mix-capacity = the children of `{ $path }` mix capacity modes: use percentages, weights or absolute resources for all of them
tree-children-must-all = `{ $path }` and its children must all have absolute capacities, or none of them
tree-children-sum-above = the children of `{ $path }` sum to { $sum }, above its own { $own }
tree-capacity-0-children = `{ $path }` has a capacity of 0, so its children must have 0 too
tree-capacities-children-sum = the capacities of `{ $path }`'s children sum to { $percent }, not 100
tree-has = { $name } has { $capacity }
tree-none = { $name } has none

## core/scene/derived

derived-no-earlier-run = no earlier run of this file is named `{ $name }`
derived-runs-take-more = the runs take more than the limit of { $max_inherited } steps and queues from others
derived-cannot-tell-what = cannot tell what this run changes
derived-every-number-must = every number in `{ $field }` must be finite
derived-change-queue-needs = a change to a queue needs its `path`, such as "root.etl"
derived-unknown-queue = unknown queue `{ $path }`

## core/scene/load

load-scenes-files-pass = the scene's files pass the limit of { $most_mb } MB
load-not-scene = { $name } is not a scene
load-list-needs-at = this list needs at least one run
load-includes-nested-past = includes are nested past the limit of { $max_depth } levels
load-includes-itself-cycle = `{ $name }` includes itself, in a cycle
load-scene-more-than = the scene has more than the limit of { $max_runs } runs
load-there-already-run = there is already a run named `{ $name }`
load-run-either-queues = a run has either `queues` or `config`, not both
load-user-limit-factor = a user_limit_factor of -1 lifts the limit only from Hadoop 3.4 on
load-name-release-hadoop = name the release, as with `hadoop: "3.5"`

## core/scene/patch

patch-was-made-another = it was made for another version of this story

## core/scene/punctuation

punctuation-full-width-marks = full-width marks are not markup, and are shown as they stand
punctuation-did-you-mean = did you mean `{ $plain }`?

## core/scene/queue

queue-what-queue-guaranteed = What the queue is guaranteed of its parent: a percentage, a weight among its siblings, or an amount.
queue-most-queue-may = The most that the queue may hold, even when the rest of the cluster is idle.
queue-one-user-may = One user may hold this many times the queue's guarantee; -1 lifts the cap.
queue-however-many-users = However many users compete, one user's share stays at or above this percentage.
queue-fraction-queue-ams = The fraction of the queue that AMs may hold; further apps wait in ACCEPTED.
queue-multiplies-users-limit = Multiplies this user's limit in the queue.
queue-how-many-apps = How many apps may run at once; any more wait in ACCEPTED.
queue-how-many-apps-may = How many apps may run or wait in the queue; any more are rejected.
queue-whether-oldest-app = Whether the oldest app (fifo) or the one that holds least (fair) is served first.
queue-stopped-queue-rejects = A stopped queue rejects new apps and lets those that it has finish.
queue-keeps-queues-containers = Keeps the queue's containers from being preempted.
queue-most-memory-one = The most memory that one container of this queue may have.
queue-most-vcores-one = The most vcores that one container of this queue may have.
queue-node-labels-queues = The node labels that the queue's apps may ask for; * is all of them.
queue-label-request-names = The label of a request that names none.
queue-what-queue-guaranteed-parents = What the queue is guaranteed of its parent's part of this label's nodes.
queue-most-queue-may-hold = The most that the queue may hold of this label's nodes.
queue-fraction-queues-guarantee = The fraction of the queue's guarantee on this label that AMs may hold.

## core/scene/release

release-hadoop-not-modelled = Hadoop { $text } is not modelled: write "3.3", "3.4" or "3.5"

## core/scene/rule_text

rule-text-neither-u-user = `{ $entry }` is neither u:USER:QUEUE nor g:GROUP:QUEUE
rule-text-not-valid-json = it is not valid JSON: { $cause }
rule-text-no-list-rules = it has no list of `rules`
rule-text-rule = rule { $number } { $cause }
rule-text-no = has no `{ $field }`
rule-text-cannot-match-groups = cannot match `*` for groups
rule-text-unknown-type = has the unknown type `{ $other }`
rule-text-unknown-policy = has the unknown policy `{ $other }`
rule-text-unknown-fallbackresult = has the unknown fallbackResult `{ $other }`

## core/scene/shelf

shelf-scene-must-stand = this scene must stand alone, but it names { $name }

## core/scene/syntax

syntax-scene-runs-cannot = a scene with `runs` cannot have `{ $field }` of its own
syntax-move-into-run = move it into a `Run(...)`
syntax-there-no-version = there is no version 0
syntax-write-version = write `version: { $version }`
syntax-scene-version-newer = this scene is version { $version }, newer than the version { $version_too } that this yarnscope reads
syntax-update-yarnscope = update yarnscope
syntax-in = {" "}in `{ $outer }`
syntax-unknown-field = unknown field `{ $found }`{ $outer }
syntax-missing-field = missing field `{ $field }`{ $outer }
syntax-field-given-twice = field `{ $field }` is given twice
syntax-not-scene = this is not a scene
syntax-scene-starts-scene = a scene starts with `Scene(version: 2,`; `yarnscope new` writes one
syntax-nested-too-deeply = this is nested too deeply: the limit is a depth of { $max_depth } levels
syntax-number-cannot-negative = this number cannot be negative
syntax-not-name-scene = `{ $word }` is not a name that a scene can have here
syntax-names-underscores = names have underscores: `{ $word }`
syntax-needs-fields-name = `{ $word }` needs a field's name
syntax-each-value-follows = each value follows its name, as in `Wait(ms: 6000)`
syntax-expected-whole-number = expected a whole number, with no unit
syntax-fields-name-gives = the field's name gives the unit: `ms: 1500`, `memory_mb: 4096`
syntax-ron-needs-plain = RON needs plain ASCII punctuation and spaces here

## core/scene/telling

telling-unknown-language-cn = unknown language `cn`: Chinese is `zh`

## core/scene/value

value-number = a number
value-whole-number-within = a whole number within range
value-percentage-such-25 = a percentage such as 25, a weight such as 2w, or resources such as [memory=4096,vcores=4] (a vector that mixes modes is not modelled)
value-leaf-queues-policy = a leaf queue's policy: fifo or fair
value-running-stopped = RUNNING or STOPPED

## core/sim/apps

apps-no-app-been = no app `{ $name }` has been submitted

## core/sim/log

log-grants-more-than = grants more than { $max_containers } containers
log-makes-more-than = makes more than { $max_entries } decisions
log-scheduler-examine-apps = has the scheduler examine apps and queues more than { $max_work } times
log-run-too-large = the run is too large: by { $now_ms } ms it { $excess }
log-shorten-wait-steps = shorten its `Wait` steps, or submit fewer apps and tasks

## core/sim/nodes

nodes-node-not-joined = node { $number } has not joined

## core/sim/queues

queues-there-no-queue = there is no queue `{ $path }`

## core/sim/setup

setup-run-too-long = the run is too long to count its heartbeats
setup-shorten-wait-steps = shorten its `Wait` steps, or lengthen `heartbeat_ms`

## core/sim/submission

submission-task-above-maximum = a task of `{ $app }`, { $request }, is above the maximum allocation of `{ $path }`, { $most }
submission-ask-less-raise = ask for less, or raise the queue's `maximum_allocation_mb` or `maximum_allocation_vcores`
submission-task-asks-label = a task of `{ $app }` asks for the label `{ $label }`, which `{ $path }` cannot use
submission-add-queues-accessible = add it to the queue's `accessible_labels`

## core/source

source-not-text = this is not { $name } text
source-save-file-utf = save the file as UTF-8
source-cannot-read = cannot read { $name }: { $cause }
source-larger-than-limit = { $name } is larger than the limit of { $limit_mb } MB

## film/artwork

artwork-cannot-use-image = cannot use the image { $name }: { $cause }
artwork-written-anew-passes = written anew, it passes the limit of { $max_image_mb } MB
artwork-megapixels-above-limit = it has { $megapixels } megapixels, above the limit of { $max_megapixels }

## film/artwork/raster

raster-format-save-png = it is in the { $name } format; save it as PNG, JPEG or SVG
raster-cut-short = it is cut short
raster-side-1-pixels = it is { $width } × { $height }; a side has 1 to { $max_side_px } pixels
raster-damaged = it is damaged ({ $cause })

## film/artwork/vector

vector-not-png-jpeg = it is not a PNG, JPEG or SVG file
vector-paints-itself-over = it paints itself over more than the limit of { $max_coats } times
vector-holds-html-which = it holds HTML, which cannot be drawn; export it with plain text, or as PNG
vector-image = of an image in it, { $cause }
vector-links-svg-may = it links to { $link }, and an SVG may fetch nothing
vector-only-png-jpeg = only PNG and JPEG can be drawn
vector-nested-past-limit = it is nested past the limit of { $max_depth } levels
vector-more-than-limit = it has more than the limit of { $max_elements } elements

## film/frame/banner

banner-figures = figures: { $label }
banner-what-if = What if
banner-articles-formula = with the article’s formula
banner-our-proposed-fix = with our proposed fix

## film/frame/card/callout

callout-callout-points-at = the callout "{ $words }" points at something that is not drawn

## film/frame/card/image

image-callout-part-image = a callout is on a part of the image that the frame cuts off

## film/frame/card

card-card = the card
card-card-2 = the card "{ $title }"
card-more-than-stage = { $card } has more { $things } than the stage holds

## film/frame/card/qr

qr-link-too-long = the link is too long for its QR code to be scanned from the room

## film/frame/flaws

flaws-runs-off-stage = "{ $text }" runs off the stage
flaws-shape-at-runs = a shape at { $bounds }, { $other_bounds } runs off the stage
flaws-font-lacks-u = the font lacks { $character } (U+{ $other_character }); supply another with --font
flaws-only-px-high = "{ $text }" is only { $size } px high

## film/frame/panel/apps

apps-of = { $most_apps } of { $count }
apps-apps-queue = Apps in queue { $name }
apps-am-too-large = its AM is too large
apps-there-too-many = there are too many apps
apps-rejected = rejected: { $cause }
apps-holds = holds { $used }
apps-holds-waits = holds { $used }; { $next } waits
apps-no-am = no AM: { $reason }
apps-waits-am-container = waits for its AM container
apps-apps-queue-admits = Apps that queue { $name } admits
apps-but-never-more = but never more than the queue’s
apps-one-more-rejected = one more is rejected outright
apps-percent = × percent
apps-factor = × factor
apps-per-user = per user
apps-now = now
apps-apps = { $name }’s apps

## film/frame/panel/limits

limits-before = before:{" "}
limits-minimum-allocation = in { $unit }; minimum allocation { $step }
limits-memory-vcores-count = memory in { $unit }; vcores count too
limits-limit = { $name }’s limit
limits-limit-article-hadoop = { $name }’s limit: article → Hadoop 3
limits-am-limit-queue = AM limit of queue { $name }
limits-am-limit = { $name }’s AM limit

## film/frame/panel

panel-in = in { $unit }

## film/frame/panel/preemption

preemption-preemption = Preemption
preemption-off = is off
preemption-nothing-ever-taken = Nothing is ever taken back
preemption-round-every = a round every { $interval } s
preemption-mark-excess = Mark the excess
preemption-wait = Wait { $wait } s
preemption-s = { $left } s
preemption-kill-if-still = Kill, if still needed

## film/frame/panel/queue

queue-guarantee-queue = Guarantee of queue { $name }
queue-all-nodes-together = all nodes together
queue-from-own-parents = from its own parents
queue-fraction-dropped = = { $exact }; the fraction is dropped
queue-weight = weight { $weight } in { $whole }
queue-set-amount = set as an amount
queue-how-far-queue = How far queue { $name } may grow
queue-all-users-together = for all of its users together
queue-by-all-users = by all of its users
queue-wanted = wanted
queue-next-request = with the next request
queue-queue = Queue { $name }

## film/frame/panel/record

record-two-sets-books = Two sets of books
record-queue-record = Queue { $queue }’s record of { $name }
record-new = new
record-attempts-queue = attempts in the queue
record-not-made-yet = not made yet
record-deleted = deleted
record-app-own-count = App { $app }’s own count
record-apps-own-count = The { $count } apps’ own count
record-containers-running = containers running

## film/frame/part/nodes

nodes-1-node = 1 node
nodes-nodes = { $count } nodes
nodes-full = , full
nodes-free = , { $free } free
nodes-marked-preemption = { $count } marked for preemption: { $total }
nodes-marked = { $count } marked
nodes-colour-by-attempt = colour by attempt:
nodes-padlock-node-reserved = padlock: node reserved for { $total } that does not fit yet
nodes-reserved = { $total } reserved

## film/frame/part/queue_rows

queue-rows-more-queues-hold = { $count } more queues hold { $used }
queue-rows-borrowed = borrowed
queue-rows-lent = lent
queue-rows-holds = holds{" "}
queue-rows-wait = , { $waiting } wait

## film/frame/part/user_rows

user-rows-really-holds = really holds{" "}
user-rows-only-reserved = {" "}({ $reserved } only reserved)
user-rows-queues-record = the queue’s record
user-rows-deleted = ✗ deleted
user-rows-says = says{" "}
user-rows-more-users = { $count } more users
user-rows-hold = hold{" "}

## film/frame/picture

picture-too-long-place = "{ $whole }" is too long for its place on the stage

## film/frame/shot/chart

chart-record = record
chart-more = { $count } more
chart-am-fails = AM fails

## film/frame/shot/cluster

cluster-memory = { $total } of memory

## film/frame/shot/formula/am_limits

am-limits-what-queue-could = what the queue could grow to
am-limits-queues-guarantee = the queue’s guarantee
am-limits-but-never-above = , but never above the queue’s AM limit
am-limits-admitted = { $admitted } admitted, and { $asked } for { $app }
am-limits-admitted-2 = { $admitted } admitted
am-limits-ams = AMs
am-limits-vcores-decide = vcores decide:{" "}

## film/frame/shot/formula/both

both-article = the article

## film/frame/shot/formula/sharing

sharing-nobody-asking-nothing = nobody is asking, so nothing is cut
sharing-floor = floor

## film/frame/shot/formula/user_limit

user-limit-memory-drawn-vcores = memory is drawn; vcores count too
user-limit-shared-labels-nodes = the shared label’s nodes
user-limit-queues-maximum = the queue’s maximum

## film/frame/shot/ring

ring-scheduler = scheduler
ring-node-offers = node { $number } offers { $free }
ring-must-wait = must wait
ring-unreserved = {" "}unreserved
ring-within-what-other = Within what other queues leave?

## film/frame/shot/scheduler

scheduler-everyone-else = everyone else
scheduler-queue = {"  "}in queue{" "}
scheduler-goes-first-runs = goes first, runs the job
scheduler-follow-do-work = follow, and do the work
scheduler-tasks = tasks

## film/frame/shot/timeline

timeline-waited = waited
timeline-more-apps = and { $left_out } more apps

## film/frame/shot/vessels

vessels-own-borrowed = its own, and { $borrowed } borrowed
vessels-own = its own
vessels-lent = lent to { $to }
vessels-waiting = { $count } waiting, for { $waited }
vessels-waiting-2 = { $count } waiting

## film/frame/view

view-no-label = no label

## film/story/director

director-time-passes = Time passes.{" "}

## film/story/facts

facts-word-bar-needs = `{ $text }` is a word, and a bar needs a number
facts-bar-from-0 = a bar is from 0 to 10^15 long, not { $figure }
facts-not-comparison = `{ $claim }` is not a comparison
facts-write-alice-limit = write it as `alice.limit = 2048`, with spaces around =, !=, <, <=, > or >=
facts-at-ms = at { $t_ms } ms, `{ $left }` is { $text }
facts-and-is = { $help } and `{ $right }` is { $text }
facts-false = `{ $claim }` is false
facts-sides-do-not = the sides of `{ $claim }` do not compare
facts-names-no-value = `{ $text }` names no value
facts-name-user-app = name a user, app, queue or `cluster`, then a field: `alice.limit`
facts-times-not-one = `:{ $format }` is for times, and `{ $field }` is not one
facts-sizes-not-one = `:{ $format }` is for sizes, and `{ $field }` is not one
facts-names-more-than = `{ $name }` names more than one thing
facts-write = write `{ $one }:{ $name }` or `{ $other }:{ $name }`
facts-user-app-queue = user, app or queue
facts-run-no-time = this run has no time of day
facts-set-one-earlier = set one with an earlier step: `Clock("02:00")`
facts-field-cluster = field of the cluster
facts-field-queue = field of a queue
facts-field-user = field of a user
facts-field-app = field of an app
facts-not-been-submitted = `{ $name }` has not been submitted yet

## film/story/facts/times

times-no-at-ms = `{ $name }` has no `{ $field }` at { $t_ms } ms
times-starts-when-am = it starts when an AM asks for its tasks
times-starts-apps-first = it starts with an app's first task
times-starts-when-app = it starts when an app is submitted and not rejected
times-not-time-run = `@{ $when }` is not a time in that run
times-write-now-from = write `@now`, or from `@0s` to `@{ $end_s }s`
times-min = {" "}min
times-h = {" "}h

## film/story/figure/listing

listing-there-no-lines = there are no lines { $first } to { $last }
listing-file-lines = the file has { $count } lines
listing-line-passes-limit = line { $number } passes the limit of { $max_line_chars } characters
listing-code-more-than = this code has more than the limit of { $limit } lines
listing-choose-part-first = choose a part with `first_line` and `last_line`
listing-first-line-from = `first_line` is from 1 to { $last_line_number }
listing-last-line-code = `last_line` is for code from a `file`
listing-code-not-both = code has { $fields }, not both
listing-text-file = `text` or `file`
listing-code-needs-text = code needs `text` or `file`
listing-before-before-file = `before` or `before_file`
listing-code-empty = this code is empty
listing-code-same-before = the code is the same before and after
listing-there-no-line = there is no line { $number } on this card to light
listing-lines-numbered-from = its lines are numbered from { $first } to { $last }

## film/story/figure

figure-not-time-day = { $time } is not a time of day
figure-write-02-00 = write it as "02:00" or "23:59:30"
figure-qr-code-holds = a QR code holds a link of 1 to { $max_bytes } bytes
figure-cannot-make-qr = cannot make the QR code: { $cause }

## film/story/figure/settings

settings-not-hadoops-files = not in Hadoop's files
settings-these-two-runs = these two runs start with the same settings
settings-these-runs-differ = these runs differ in { $count } settings, above the limit of { $max_changes } for a card
settings-not-set = (not set)

## film/story/fork

fork-script = Script
fork-what-if = What if

## film/story/library

library-outside-scenes-folder = { $name } is outside the scene's folder
library-copy-code-there = copy the code there, or into a folder below it
library-storys-images-code = the story's images and code pass the limit of { $max_total_mb } MB
library-not-colour = { $colour } is not a colour
library-write-e8590c = write it as "#E8590C"

## film/story

story-nothing-show = { $name } has nothing to show
story-give-card-run = give it a `Card`, or a run that is not `Offstage`

## film/story/names

names-unknown = unknown { $kind } `{ $name }`
names-several-queues-called = several queues are called `{ $name }`
names-write-full-path = write a full path, such as `{ $path }` or `{ $other_path }`

## film/story/narration

narration-refusal-waits = { $app }’s { $what } [refusal|waits]:{" "}
narration-stays-refusal-accepted = { $app } stays [refusal|ACCEPTED]:{" "}
narration-no-node-registered = No node has registered.
narration-cluster-one-node = The cluster is one node, with *{ $size }*.
narration-cluster-nodes-all = The cluster has { $count } nodes, *{ $size }* in all.
narration-node-room-now = Node { $node } has room now, and { $app } is [pass|granted] its { $what }.
narration-nothing-counted-against = Nothing counted against { $user } yet, so { $the }{ $what } is [pass|granted] on node { $node }.
narration-had-not-above = { $user } had { $used }, not above { $limit }: { $the }{ $what } is [pass|granted], and the limit moves to [limit|{ $now }].
narration-had-not-above-limit = { $user } had { $used }, not above the limit of [limit|{ $limit }]: { $the }{ $what } is [pass|granted] on node { $node }.
narration-refusal-waits-user = { $app }’s { $what } [refusal|waits]: the user limit turns { $user } down, though the figures would allow it.
narration-refusal-waits-would = { $app }’s { $what } [refusal|waits]: it would bring *{ $queue }* to { $used }, and the other queues leave it only [limit|{ $limit }].
mark-stop = .
narration-where-does-limit = Where does that limit come from? Here it is the [@cap|*cap*]: the most that one user may hold.
narration-yarn-counts-whole = YARN counts in whole cells, so that is [@round|*rounded up*].
narration-times-weight-limit = Times { $user }’s weight of { $weight }, that is [@limit|the limit]: [limit|{ $limit }].
narration-where-does-limit-come = Where does that limit come from? Here it is the *share*: the queue, cut among those who ask.
narration-was-refusal-rejected = { $app } was [refusal|rejected] when it was submitted, so it never waits.
narration-containers-hold-no = Containers hold *{ $used }* of { $size }, and no request is held back.
narration-node-reports-failed = The node reports that { $app }’s { $am } has failed.
narration-time-up-refusal = Time is up: { $app }’s { $what } is [refusal|preempted], which frees { $size }.
narration-time-up-marked = Time is up: { $count } marked containers are [refusal|preempted].
narration-ends-which-frees = { $app }’s { $what } ends, which frees { $size }.
narration-containers-end-free-their = { $count } containers end and free their memory.
narration-apps-submitted-together = { $count } apps are submitted together.
narration-submits-queue-needs = { $user } submits { $app } to queue *{ $queue }*. Its { $am } needs { $size }.
narration-stays-refusal-accepted-2 = { $app } stays [refusal|ACCEPTED].
narration-refusal-rejected-submitted = { $app } is [refusal|rejected] as it is submitted.
narration-pass-activated-waits = { $app } is [pass|activated], and waits for its { $am }.
narration-finished = { $app } has finished.
narration-queues-refreshed-new = The queues are refreshed with new settings.
narration-made-refusal-fail = { $app }’s { $am } is made to [refusal|fail].
narration-refusal-killed = { $app } is [refusal|killed].
narration-started-asks = { $app }’s { $am } has started, and asks for { $what }: { $size }.
narration-node-too-little = Node { $node } has too little free, so { $app } *reserves* it and waits for room.
narration-containers-refusal-marked = { $count } containers are [refusal|marked] for preemption, and have { $wait } s left.
narration-refusal-marked-preemption = { $app }’s { $what } is [refusal|marked] for preemption, and has { $wait } s left.
narration-queue-refusal-deletes = The queue [refusal|deletes its record] of { $user }, who still holds { $size }.
narration-cluster-grows-guarantees = The cluster grows to *{ $size }*, and guarantees and limits are worked out anew.
narration-node-refusal-lost = Node { $node } is [refusal|lost], and whatever ran on it.
narration-starts-new-attempt = { $app } starts a new attempt.
narration-node-refusal-no = Node { $node } has [refusal|no room] for { $app }’s { $what }.
narration-node-heartbeat-refusal = Node { $node }’s heartbeat has [refusal|nothing] for { $app }’s { $what }.
narration-waits-behind = { $app }’s { $what } [refusal|waits] behind { $other }, whose request does not fit and holds up the queue.

## film/story/script

script-text-at-most = a text has at most { $longest_text } characters
script-these-notes-no = these notes have no beat before them
script-put-notes-after = put `Notes` after the `Say`, `Watch`, `Ask` or `Card` that they go with
script-voice-no-beat = this `Voice` has no beat of its own before it
script-put-one-voice = put one `Voice` after the `Say`, `Watch`, `Ask` or `Card` that it speaks for
script-hold-lasts-from = a hold lasts from 0 to { $longest_hold_s } seconds
script-until-no-wait = `Until` has no `Wait` to play
script-stops-inside-next = it stops inside the next `Wait`, so put it before that `Wait`
script-there-no-between = there is no `{ $wanted }` between { $from_ms } ms and { $to_ms } ms
script-lengthen-next-wait = lengthen the next `Wait`, or see what does happen with `yarnscope trace`

## film/story/script/material

material-beat = beat { $number }: { $cause }
material-callout-at-x = the callout at x { $x }, y { $y }, { $width } wide and { $height } high is not within the image
material-give-fractions-image = give fractions of the image, from 0 to 1, starting at its top left corner
material-run-cards-alone = a run of cards alone has no settings to compare
material-name-both-runs = name both runs: `settings: (from: "before", to: "after")`
material-bars-share-one = bars share one scale, but these have the units { $one } and { $other }
material-callout-no-beat = this callout has no beat to be in
material-put-before-say = put it before a `Say`, `Watch`, `Ask` or `Hold`; a card has `callouts` of its own
material-beat-at-most = a beat has at most { $most_callouts } callouts
material-there-no-node = there is no node { $node }
material-nodes-numbered-from = the nodes are numbered from 1 to { $count }
material-callout-points-at = a callout points at one thing
material-give-node-queue = give `node`, `queue`, `user`, `term` or `app`, or `app` with `container: Task(3)`
material-no-running-container = `{ $name }` has no running container `{ $which }` at { $t_ms } ms
material-card-at-most = a card has at most { $most } { $things }
material-card-not-both = a card has `{ $one }` or `{ $other }`, not both
material-card-words-needs = a card of words needs a `title`
material-fill-callouts-card = `fill` and `callouts` are for a card with an `image`
material-image-fills-frame = an image that fills the frame leaves no room for `lines`

## film/story/words

words-text-no-closing = a `{ $opener }` in this text has no closing `{ $closer }`
words-write-character-itself = write `{ $opener }{ $opener }` for the character itself

## operator/config/capacities

capacities-not-unit-write = `{ $unit }` is not its unit: write Mi, Gi or Ti
capacities-resource-called-memory = the resource is called `memory`
capacities-there-white-space = there is white space around the brackets
capacities-queue-no-maximum = { $cause }; the queue has no maximum of its own
capacities-queue-guaranteed-0 = { $cause }; the queue is guaranteed 0 MB
capacities-white-space-around = white space in or around its value; it is read without it here

## operator/config/configuration

configuration-configuration-does-not = a configuration does not give the cluster's size; assuming --nodes { $count }x{ $size_gb }g{ $more }
configuration-no-queues-root = { $name } has no queues: { $prefix }root.queues is not set
configuration-give-capacity-scheduler = give capacity-scheduler.xml, an Ambari, Cloudera Manager or EMR export, or a reply of /ws/v1/cluster/scheduler
configuration-these-queues-rest = these queues rest on legacy-queue-mode.enabled=false, which yarnscope does not model
configuration-hadoop-may-well = Hadoop may well load them. In the legacy mode, { $cause }
configuration-queues-those-scheduler = the queues are those of a /scheduler reply, which lacks the global limits, the placement rules and the minimum allocation; /scheduler-conf and yarn-site.xml have them
configuration-see-nodes-yarn = see --nodes and --yarn-site
configuration-with-samples = { $name }, with sample apps

## operator/config/element

element-not-valid-json = this is not valid JSON: { $kind }
element-xmls-entities-expand = this XML's entities expand too far
element-xml-nested-past = this XML is nested past { $max_xml_depth } levels
element-xml-ends-before = this XML ends before its elements are closed
element-xml-uses-unknown = this XML uses an unknown or external entity; those are never fetched
element-not-valid-xml = this is not valid XML: U+{ $letter } stands where an ASCII mark should
element-not-valid-xml-2 = this is not valid XML: { $cause }

## operator/config/features/allocation

allocation-above-clusters-unless = { $size } is above the cluster's { $most }, unless yarn-site.xml raises yarn.scheduler.maximum-allocation-{ $unit }; see --yarn-site
allocation-resources-such-memory = resources such as memory-mb=4096,vcores=2

## operator/config/features/labels

labels-percentage-from-0 = a percentage is from 0 to 100
labels-requests-go-wait = requests go to `{ $label }`, and wait for ever without --nodes such as 2x16g@{ $label }

## operator/config/features/placement

placement-parents-own-auto = the parent's own auto-queue-creation-v2.template does not name this label
placement-legacy-json = legacy or json
placement-hadoop-3-3 = Hadoop 3.3 has no JSON rules
placement-mapping-rule-format = mapping-rule-format is json
placement-mapping-rule-format-not = mapping-rule-format is not json

## operator/config/forms

forms-template-whose-values = this is a template, whose values have yet to be filled in
forms-render-first-take = render it first, or take the file from the ResourceManager's host
forms-curly-quotes-no = curly quotes or no-break spaces, as an editor or a web page makes them; they are read as ASCII here
forms-text-outside-xml = text outside the XML, or blank space before `<?xml`; it is passed over here

## operator/config/forms/xml

xml-outside-any-property = it is outside any <property>, so Hadoop ignores it
xml-not-property-hadoop = <{ $tag }> is not <property>, so Hadoop ignores it
xml-property-inside-another = a <property> inside another makes Hadoop forget what stands before it in the outer one
xml-second-one-property = a second <{ $wanted }> in one <property> takes the place of the first
xml-not-hadoop-ignores = <{ $tag }> is not <{ $wanted }>, so Hadoop ignores the property
xml-no-hadoop-ignores = it has no <{ $wanted }>, so Hadoop ignores it

## operator/config/forms/yaml

yaml-not-valid-yaml = this is not valid YAML: { $info }
yaml-yaml-nested-past = this YAML is nested past { $max_depth } levels
yaml-yamls-aliases-expand = this YAML's aliases expand too far

## operator/config/notes

notes-hadoop-would-refuse = Hadoop would refuse to start with this file; it is played here all the same
notes-misspelt-misplaced-tags = misspelt or misplaced tags, played as Hadoop reads them
notes-odd-white-space = odd white space or look-alike characters, which Hadoop takes as part of a name, so that it matches nothing
notes-amounts-hadoop-cannot = amounts that Hadoop cannot read, and passes over
notes-without-one-configuration = without one <configuration> around all the properties Hadoop would refuse this file; it is assumed here
notes-values-assumed-from = values assumed from EMR's own file, which a classification only overrides
notes-values-assumed-from-dataprocs = values assumed from Dataproc's own file, which these properties only override
notes-values-assumed-from-hadoops = values assumed from Hadoop's stock file, since this one names no queues
notes-default-label-none = a default label that none of the nodes has
notes-settings-hadoop-does = settings that Hadoop does not heed here
notes-played-hadoop-3 = played as Hadoop 3.4 and 3.5 do, from which 3.3 differs; name yours with --hadoop, or `hadoop` in a scene
notes-misspelt-keys-which = misspelt keys, which Hadoop ignores
notes-keys-lack-root = keys that lack `root.`, which Hadoop ignores
notes-settings-queue-does = settings for a queue that does not exist: no `queues` list names it
notes-lines-not-key = lines that are not key=value
notes-queues-whose-app = queues whose app limit rounds to 0, so they reject every app; set their maximum-applications
notes-maximum-am-resource = maximum-am-resource-percent is a fraction: 0.2 means 20%, and these are above 1
notes-values-neither-true = values that are neither true nor false, so Hadoop takes the default
notes-duplicate-keys-where = duplicate keys, where the last value wins
notes-duplicate-keys-lose = duplicate keys that lose to an earlier `final` value
notes-leaf-settings-parent = leaf settings on a parent queue, which its children do not inherit
notes-keys-hadoop-3 = keys that Hadoop 3.5 does not know
notes-settings-yarnscope-does = settings that yarnscope does not model, and leaves out
notes-included-files-not = included files are not read; paste their properties in
notes-schedulers-own-keys = the scheduler's own keys are not read from --yarn-site
notes-see-also = see also the { $of_reader }
notes-more = and { $more } more
mark-comma-2 = ,{" "}
notes-line = line { $listed }
notes-lines = lines { $listed }
notes-lines-more = lines { $listed } and { $more } more
notes-name-why = { $name }: { $why }
notes-place-name = { $place }: { $name }
notes-did-you-mean = { $place }: { $name }; did you mean `{ $likely }`?

## operator/config/queues

queues-hadoops-defaultresourcecalculator-dominantresourcecalculator = Hadoop's DefaultResourceCalculator or DominantResourceCalculator
queues-root-cannot-running = `root.{ $name }` cannot be running while root is stopped
queues-white-space-alone = white space alone stands for a queue with an empty name; it is left out here
queues-queues-pass-limit = the queues pass the limit of { $max_depth } levels or { $max_queues } in all

## operator/config/release

release-hadoop-3-3-only = Hadoop 3.3 has this only for each queue
release-3-3-ignores = 3.3 ignores it
release-3-3-1 = in 3.3, -1 does not lift the limit

## operator/config/reply

reply-cluster-runs-scheduler = this cluster runs the { $name } Scheduler
reply-yarnscope-models-capacity = yarnscope models the Capacity Scheduler alone

## operator/config/revision

revision-not-xml = it is not XML
revision-other-settings-overrule = its other settings overrule { $names }
revision-cannot-change-keep = cannot change { $path } and keep the rest of it: { $cause }
revision-write-new-name = write to a new name, and carry the changes over by hand

## operator/config/settings

settings-cannot-expand = cannot expand { $key }: { $cause }
settings-if-file-template = if this file is a template, render it first
settings-value-holds-which = its value holds { $odd }, which is no white space to Hadoop; it is read as such here
settings-value-holds = its value holds { $odd }
settings-which-not = { $key } is `{ $shown }`, which is not { $wanted }
settings-not-set-file = `${"{"}{ $name }{"}"}` is not set in this file
settings-refer-one-another = its `${"{"}...{"}"}` refer to one another without end

## operator/config/site

site-holds-no-hadoop = { $name } holds no Hadoop settings

## operator/config/sizes

sizes-write-6x16g-6x16384m = write it as 6x16g, as 6x16384m,8 with vcores, or as 2x16g@LABEL
sizes-write-alice-ops = write it as alice=ops,dev
sizes-write-10x4g-10x4096m = write it as 10x4g, or as 10x4096m,2 with vcores
sizes-write-2g-2048m = write it as 2g, or as 2048m,2 with vcores
sizes-write-90s-10m = write it as 90s, 10m or 2h, up to { $max_days } days

## operator/config/spark

spark-spark-submit-line = the spark-submit line passes the limit of { $max_line_kb } kB
spark-quote-spark-submit = a quote in the spark-submit line is not closed
spark-not-spark-submit = this is not a spark-submit command
spark-write-spark-submit = write it as --spark-submit "spark-submit --executor-memory 4g job.jar"
spark-which-not = { $name } is `{ $text }`, which is not { $wanted }
spark-size-spark-takes = a size that Spark takes: a whole number and a unit, such as 4g or 1536m
spark-whole-number = a whole number
spark-fraction = a fraction
spark-job-does-not = this job does not run on YARN: its --master is not yarn
spark-what-not-given = What is not given is Spark's default; spark-defaults.conf may say otherwise. YARN rounds each size up to its minimum allocation.
spark-cluster-client = cluster or client
spark-driver-am-cluster = The driver is the AM (cluster mode): { $heap_mb } MB + { $overhead_mb } MB of overhead = { $memory_mb } MB.
spark-driver-runs-outside = The driver runs outside YARN (client mode). The AM: { $heap_mb } MB + { $overhead_mb } MB of overhead = { $memory_mb } MB.
spark-mb-mb-overhead = { $heap_mb } MB + { $overhead_mb } MB of overhead
spark-off-heap = off heap
spark-python = for Python
spark-dynamic-allocation-taken = Dynamic allocation is taken at its maximum of { $count }.
spark-dynamic-allocation-no = Dynamic allocation has no maximum here, so the job may ask for more than { $count }.
spark-executors-each-mb = Executors: { $count }, each { $sum } = { $memory_mb } MB; vcores: { $vcores }.
spark-job-also-asks = The job also asks for resources such as GPUs, which yarnscope does not model: they may be what it waits for.
spark-am-by-log = The AM: { $memory_mb } MB, by the log.
spark-am-assumed = The log does not give the AM's size, so it is taken as { $memory_mb } MB; see --driver-memory.
spark-executors-by-log = Executors, by the log: { $count }, each { $memory_mb } MB with its overhead; vcores: { $vcores }.

## operator/config/startup

startup-above-queues-maximum = { $default_s } s is above the queue's maximum lifetime of { $longest_s } s
startup-parents-policy-utilization = a parent's policy is utilization or priority-utilization; fifo and fair are for leaves
startup-not-whole-number = it is not a whole number

## operator/config/xml_edit

xml-edit-root-not-configuration = its root is not <configuration>
xml-edit-property-cannot-changed = this property cannot be changed alone

## operator/explain/advice

advice-wait-one-queues = Wait for one of the queue's apps to end, ask for a smaller AM, or raise the queue's { $prefix }maximum-am-resource-percent, leaving room for the tasks.
advice-raise-queues-user = Raise the queue's user-limit-factor or { $prefix }maximum-am-resource-percent, or submit as another user.
advice-raise-queues-user-limit = Raise the queue's user-limit-factor; if several users are active, its minimum-user-limit-percent.
advice-raise-maximum-capacity = Raise the { $prefix }maximum-capacity of the queue or of its parent, or wait for its work to end.
advice-starts-when-another = It starts when another app ends. To run more at once, raise max-parallel-apps: the queue's, a parent's or the user's.
advice-no-queue-setting = No queue setting will help. See `yarn node -list -all` and the NodeManagers' logs.
advice-room-comes-when = Room comes when other work ends or is killed, by preemption, or with more nodes. Changing a limit frees nothing that is running.
advice-either-queue-no = Either the queue has no share of the label { $label }, or no running node has that label. Set accessible-node-labels.{ $label }.capacity on the queue and on each ancestor, root included, and see `yarn node -list -showDetails`.
advice-either-queues-capacity = Either the queue's capacity, maximum-capacity or AM percent is 0, or every running node has a label. See `yarn queue -status QUEUE` and `yarn node -list -showDetails`.
advice-vcores-bind-not = It is vcores that bind, not memory, as they can under DominantResourceCalculator.
advice-binds-which-yarnscope = It is { $name } that binds, which yarnscope does not simulate. Ask for less of it, or give the queue more.
advice-nodes-labelled = {" "}on the nodes labelled { $label }
advice-tested-value-run = For a tested value, run: yarnscope explain CONFIG --nodes ... --queue ...
advice-settle-save-resourcemanagers = To settle it, save the ResourceManager's /ws/v1/cluster/scheduler and explain that file.
advice-cause-diagnostics-row = The cause is in the Diagnostics row of the app's page: yarn application -status { $app } | yarnscope explain -
advice-cluster-runs-fair = This cluster runs the Fair Scheduler, and yarnscope simulates only the Capacity Scheduler.

## operator/explain/census

census-disks-too-full = Its disks are too full, or have failed. Free space in those folders, or raise yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage. No queue setting helps.
census-such-node-takes = Such a node takes no containers, and every queue's limits shrink with the cluster. See `yarn node -status NODE` and the NodeManager's log; a full disk is the usual cause.
census-no-node-running = No node is running, so the cluster has no resources.
census-nodes-unhealthy = Nodes unhealthy: { $unhealthy } of { $all }.
census-nodes-lost = Nodes lost: { $lost } of { $all }.
census-nodes-unhealthy-lost = Nodes unhealthy: { $unhealthy } of { $all }, and lost: { $lost }.
census-one-reports = One reports: { $report }
census-nodes-running = Nodes running: { $running }.
census-mb-use-mb = {" "}{ $used_mb } MB are in use, and { $free_mb } MB free.
census-emptiest-mb-free = {" "}The emptiest has { $most_mb } MB free.
census-apps-wait-mb = {" "}Apps wait for { $pending_mb } MB.
census-nodes-alone-do = The nodes alone do not show why an app waits: that takes its Diagnostics, or the queues' figures.
census-simulate-these-nodes = To simulate these nodes, add the queues' configuration: yarnscope explain CONFIG { $options }

## operator/explain/logs/activated

activated-see-yarn-node = See `yarn node -list -all` and `yarn cluster --list-node-labels`, or ask for another label.
activated-limit-below-guarantee = The limit is below the guarantee of { $guarantee_mb } MB, so users are sharing the queue, or the factor is below 1. See minimum-user-limit-percent, user-limit-factor and the user's weight.
activated-last-node-tried = the last node tried
activated-app-blacklisted-am = The app has blacklisted { $name }, so its AM may not run there.
activated-follows-am-failed = That follows an AM that failed on the node: see the earlier attempt's log, and yarn.resourcemanager.am-scheduling.node-blacklisting-disable-threshold. The AM needs room on another node.
activated-am-asks-certain = The AM asks for certain nodes or racks, and { $name } is not among them.
activated-check-those-nodes = Check that those nodes run and have room, or drop the request's locality. yarnscope does not simulate locality.
activated-am-never-borrows = An AM never borrows a labelled node such as { $name }, and its own partition has not had room.
activated-give-am-label = Give the AM that label, or make room on the nodes of its own partition.
activated-scheduler-chose-but = The scheduler chose { $name }, but could not make the container.
activated-see-resourcemanagers-log = See the ResourceManager's log, and check that it can resolve the node's name.
activated-node-was-empty = That node was empty, so the AM is larger than it, or may not use it. Ask for a smaller AM, or see that a larger node has room.
activated-room-other-nodes = the room on the other nodes
activated-how-large-am = How large is the AM, with its overhead? Give that with --am.
activated-look-again-if = Look again. If it stays, check in `yarn node -list -showDetails` that the nodes run and that one can hold the AM.
waits-queue-holds = The queue holds { $used }, with a guarantee of { $guarantee } and a maximum of { $most }.
waits-ask-for-smaller = If one container is itself near the limit, ask for a smaller one.
waits-am-asks-for = The AM asks for containers of { $size }.
waits-fetch-nodes = To see how many are free, save the ResourceManager's /ws/v1/cluster/nodes, or take a snapshot.

## operator/explain/logs/casebook

casebook-since-been-killed = It has since been killed, or has failed.
casebook-no-app-still = No app is still waiting where this ends.
casebook-apps-running-does = Apps that are RUNNING: { $running }. This does not show whether they wait for more containers; the ResourceManager's /ws/v1/cluster/apps does.
casebook-only-first-apps = Only the first { $most_cases } apps and messages were followed; { $left_out } later lines were left out. Give a part of the log.
casebook-app-accepted-every = The app is ACCEPTED, as every app is until its AM runs. That does not say why it waits.
casebook-no-app-submitted = This is a ResourceManager's log, and no app is submitted in it.
casebook-apps-waiting = Apps waiting for their AM where the log ends: { $waiting }.

## operator/explain/logs/commands

commands-queue-stopped-rejects = The queue is stopped, so it rejects new apps.
commands-queue-holds-guarantee = The queue holds { $shown }% of its guarantee.
commands-parents-against-maximum = {" "}That is { $held_shown }% of its parent's, against a maximum of { $most }%.
commands-stopping-just-over = Stopping just over the guarantee is the mark of one user under a user-limit-factor of 1.
commands-maximum-holds-nothing = Its maximum holds nothing back. An AM limit, the user limit or a full cluster still may.
commands-node-runs-free = The node runs, with { $free } free of { $total }. One node does not show why an app waits.
commands-node = The node is { $state }. { $report }
commands-app-accepted-list = The app is ACCEPTED. The list does not say why it waits.

## operator/explain/logs/not_activated

not-activated-queues-am-limit = the queue's AM limit
not-activated-users-am-limit = the user's AM limit
not-activated-only-first-app = Only the first app gets past a limit of 0, and no AM percent multiplies it into more.
not-activated-paste-whole-message = Paste the whole message, up to the end of its Details.
not-activated-am-would-take = The AM would take the queue past its share for AMs: see maxAMShare in fair-scheduler.xml.
not-activated-am-would-take-queue = The AM would take the queue or a parent past its maximum: see maxResources in fair-scheduler.xml.
not-activated-last-node-tried = The last node tried had too little free for the AM.
not-activated-user-queue-runs = The user or the queue runs as many apps as it may: see maxRunningApps in fair-scheduler.xml.
not-activated-am-asks = The AM asks for { $asked }.
not-activated-queue-may-hold = The queue may hold { $most }.
not-activated-app-accepted-no = The app is ACCEPTED and has no diagnostics. Hadoop writes none for an app that max-parallel-apps holds, and none at all before 2.8.

## operator/explain/logs/notices

notices-look-at-ams = Look at the AM's log: yarn logs -applicationId { $app } -am 1
notices-am-container-scheduler = The AM has its container, so the scheduler is not the cause.
notices-app-not-waiting = The app is not waiting: its AM got a container, and then failed.
notices-am-unmanaged-client = The AM is unmanaged: its client starts it, outside any container.
notices-look-at-clients = Look at the client's log.
notices-app-not-reached = The app has not reached the scheduler: the ResourceManager is still saving it, or renewing its tokens.
notices-see-resourcemanagers-log = See the ResourceManager's log, and its state store.
notices-am-runs-wait = The AM runs, and it is the { $tasks } that wait. The scheduler may well be why: the user limit, the queue's maximum, or no room on a node.
notices-if-nothing-pending = If nothing is pending there, the { $tasks } got their containers and cannot start or reach the AM: see their logs.
notices-executors = executors
notices-taskmanagers = TaskManagers
notices-warning-held-nothing = This warning held nothing up: an AM was above { $limit }, and was let through as the first app. A second will wait.
notices-client-counted-0 = The client counted 0 NodeManagers, so the cluster has no resources.
notices-node-unhealthy = The node is unhealthy: { $report }
notices-node-lost-heartbeats = The node is lost: its heartbeats have stopped.
notices-node-unhealthy-2 = The node is unhealthy.
notices-smaller-than-minimum = It is smaller than the minimum allocation. Raise its yarn.nodemanager.resource.memory-mb or .cpu-vcores.
notices-resourcemanager-turned-nodemanager = The ResourceManager turned a NodeManager away.
notices-resourcemanager-did-not = The ResourceManager did not answer at { $server }.
notices-check-runs-yarn = Check that it runs, and that yarn.resourcemanager.hostname is set in yarn-site.xml on every node.
notices-resourcemanager-refused-configuration = The ResourceManager refused the configuration: { $quotation }
notices-see = See { $prefix }{ $keys }.
notices-find-line-run = To find the line, run: yarnscope check capacity-scheduler.xml
notices-only-am-percent = To run a second at once, raise the queue's maximum-am-resource-percent, or ask for a smaller AM.
notices-check-host-files = Its host must be in the file at yarn.resourcemanager.nodes.include-path, if there is one, and not in that at .exclude-path. Then run `yarn rmadmin -refreshNodes`.

## operator/explain/logs/rejections

rejections-app-was-rejected = The app was rejected and is not waiting: { $cause }.
rejections-queue = the queue { $name }
rejections-queue-2 = the queue
rejections-settings-behind-limit = the settings behind the limit
rejections-limit-0-comes = A limit of 0 comes from a capacity of 0, or one so small that its share of maximum-applications rounds to 0. Set the queue's own maximum-applications, or its capacity.
rejections-user = the user
rejections-already-apps-queue = { $name } already has { $count } apps in the queue, the most for one user
rejections-limit-queues-maximum = That limit is the queue's maximum-applications × minimum-user-limit-percent ÷ 100 × user-limit-factor. Raise one, and submit again.
rejections-here-comes-0 = Here it comes to 0 or less. Before Hadoop 3.4, a user-limit-factor of -1 does that.
rejections-queue-already-apps = the queue already has { $count } apps, the most that it takes
rejections-wait-some-end = Wait for some to end, or set the queue's maximum-applications; by default it is the queue's share of the global one.
rejections-cluster-many-apps = the cluster has as many apps as it takes
rejections-raise-yarn-scheduler = Raise yarn.scheduler.capacity.maximum-applications.
rejections-set-state-queue = Set the state of the queue and of its parents to RUNNING.
rejections-yarnscope-limits-config = `yarnscope limits CONFIG` and `mapred queue -list` list the queues. Names are case-sensitive, and before Hadoop 3.3 a queue goes by its last name alone.
rejections-shares-name-another = { $name } shares its name with another
rejections-give-full-path = Give its full path, from root.
rejections-parent-only-leaf = { $name } is a parent, and only a leaf queue takes apps
rejections-submit-one-children = Submit to one of its children.
rejections-does-not-exist = { $name } does not exist
rejections-not-leaf-queue = { $name } is not a leaf queue
rejections-may-not-use = { $who } may not use that priority
rejections-ask-lower-one = Ask for a lower one, or see the queue's acl_application_max_priority.
rejections-may-not-submit = { $who } may not submit to { $name }
rejections-add-user-group = Add the user, or a group of theirs, to acl_submit_applications of the queue or of a parent. `mapred queue -showacls` lists where they may submit.
rejections-placement-rules-gave = the placement rules gave it no queue
rejections-see-queueplacementpolicy-fair = See queuePlacementPolicy in fair-scheduler.xml.
rejections-see-queue-mappings = See queue-mappings or mapping-rule-json, and the user's groups on the ResourceManager's host. Its log names the rule.
rejections-queue-does-not = its queue does not exist, and could not be created
rejections-see-parents-auto = See the parent's auto-queue-creation-v2.enabled and .max-queues, or its auto-create-child-queue.enabled and .max-queues.
rejections-for = {" "}for { $asked }
rejections-of = {" "}of { $most }
rejections-request-was-refused = The request{ $asked } was refused: it is above the maximum allocation{ $most }.
rejections-ask-less-raise = Ask for less, or raise { $setting }. The queue's own maximum allocation and the largest node cap it too.
rejections-asks-less-than = it asks for less than nothing
rejections-queues-own-maximum = The { $allowed } is the queue's own maximum-allocation, or the size of the largest NodeManager. Raise that one, or ask for less.
rejections-clusters-configured-high = {" "}The cluster's configured { $configured } is high enough.
rejections-at-too-low = {" "}{ $setting }, at { $configured }, is too low as well.
rejections-may-not-use-label = { $name } may not use the label { $label }
rejections-add-accessible-node = Add { $label } to accessible-node-labels of the queue and its parents, and give each an accessible-node-labels.{ $label }.capacity.
rejections-cluster-no-label = the cluster has no label { $label }
rejections-see-yarn-cluster = See `yarn cluster --list-node-labels`; `yarn rmadmin -addToClusterNodeLabels` adds one.
rejections-asks-node-label = it asks for a node label, and labels are off
rejections-drop-label-set = Drop the label, or set yarn.node-labels.enabled.
rejections-node-label-expression = its node label expression is not allowed
rejections-request-may-name = A request may name one label, and then no host or rack.
rejections-no-queue-setting = No queue setting helps. Mend what the client sends, and submit again.
rejections-app-was-rejected-since = The app was rejected, since its queue's maxResources in fair-scheduler.xml is 0 for something that the AM needs.
rejections-it-is-the-am = It was refused at submission, so it is the AM that is too large. Smaller tasks will not help.

## operator/explain/plan/now

now-mb = { $app } ({ $memory_mb } MB)
now-ams-way = AMs in its way: { $listed }.
now-room-held-by = The room is held by { $listed }.
now-left-alone-gets = Left alone, it gets its next container in { $after }.
now-left-alone-waits = Left alone, it still waits once every task has ended.
now-plan-helps-at = The plan helps as soon as it is applied.
now-and = {" "}and{" "}
now-preemption-would-get = Preemption would get it a container in { $after }: { $listed } in yarn-site.xml.
now-or = {" "}or{" "}
now-killing-would-get = Killing { $victims } would get it a container.
now-left-alone-ends = Left alone, it ends without another container.

## operator/explain/plan/summary

summary-settings-tried-from = Settings are tried from the start, and the scene's own Set steps override them later.
summary-well = {" "}as well
summary-all-run-at =
    { $count ->
        [one] For all of it to run at once, add { $count } node of { $size_mb } MB{ $too }.
       *[other] For all of it to run at once, add { $count } nodes of { $size_mb } MB{ $too }.
    }
summary-run-size-gets = A run of this size gets { $count } trials, and the search used them up, so a better plan may exist.
summary-all-jobs-finish = With it all jobs finish in { $is }, against { $was } without.
summary-all-jobs-finish-while = With it all jobs finish in { $is }; without it some do not finish.
summary-every-app-ran = Every app that ran or finished without it still does.
summary-let-them-queue = Let them queue: all jobs finish in { $last }.
summary-apps-still-wait = Apps that still wait at first: { $count }. Let them queue; each gets its turn.
summary-holds-mb-down = { $app } holds { $has } MB, down from { $had }, and its containers wait { $more } longer on average
summary-holds-mb-down-from = { $app } holds { $has } MB, down from { $had }
summary-containers-wait-longer = { $app }'s containers wait { $more } longer on average
mark-semicolon = ;{" "}
summary-who-loses-nobody = In the simulation no other app holds less or waits longer.
summary-who-loses = Who loses: { $named }.
summary-who-loses-apps = Who loses: { $count } apps. Most of all, { $named }.
summary-helps = It helps { $gain } of the { $all } apps that wait.{" "}
summary-at-risk = At risk: { $apps }. Preemption is on, and what they borrow goes to whoever is let in.

## operator/explain/replies/apps

apps-reply-lists-no = This reply lists no apps.
apps-no-app-reply = No app in this reply shows a wait.
apps-running-apps-whose = Running apps whose requests the reply leaves out: { $silent }. /ws/v1/cluster/scheduler has what each queue waits for.
apps-app-not-reached = The app has not reached the scheduler. If that lasts, see the ResourceManager's log and its state store.
apps-container =
    { $count ->
        [one] { $count } container of { $size }{ $on_label }
       *[other] { $count } containers of { $size }{ $on_label }
    }
apps-and = {" "}and{" "}
apps-asks-resource-yarnscope = It asks for a resource that yarnscope does not simulate, and such a resource is usually the first to run out.

## operator/explain/replies/books

books-gap-gone-from = A gap that is gone from a second reply was only a grant in passing.
books-queues-use-mb = The queue's use is { $queue_mb } MB, below zero, so its books are wrong.
books-queue-counts-mb = The queue counts { $queue_mb } MB, less than the { $users_mb } MB of its users, so its books are wrong.
books-maximum-then-lets = Its maximum then lets too much through. A restart or failover of the ResourceManager rebuilds the figures.
books-queue-uses-mb = The queue uses { $queue_mb } MB, but its users' figures add up to { $users_mb } MB, a gap of { $gap_mb } MB: the sign of YARN-11396.
books-when-am-fails = When an AM fails and its containers are kept, as Flink's are, the queue forgets what the user holds, and the user limit lets as much through again. Look for apps with several attempts; maximum-capacity still binds them.

## operator/explain/replies/queues

queues-apps-neither-active = Apps that are neither active nor pending, so held by max-parallel-apps: { $count }.
queues-reply-does-not = The reply does not say whose apps max-parallel-apps holds.
mark-space = {" "}
queues-reply-does-not-say = The reply does not say whose these requests are.
queues-they-may-new = They may be new, too large for what any one node has free, or tied to certain nodes. Save the reply again, and /ws/v1/cluster/nodes with it.

## operator/explain/report

report-not-given = Not given: { $figures }.
report-smallest-step-wins = The smallest step that wins a container:
report-plan-no-change = The plan: no change of settings
report-plan = The plan

## operator/explain/run

run-from-now = From now
run-next-time = Next time
run-applied-now-plan = Applied now, the plan does nothing for it: containers that run keep their room.
run-no-change-needed = No change is needed: it gets its next container if the scene plays a little longer.
run-after-no-app = After { $seconds } s, no app is waiting.
run-apps-waiting-after = Apps waiting after { $seconds } s: { $waiting } of { $apps }.
run-was-rejected = { $name } was rejected: { $message }
run-container-asks-vcores = A container that asks for { $most } vcores is counted as 1, since only memory is scheduled. For vcores to count, set resource-calculator to DominantResourceCalculator.
wording-cluster-full = the cluster is full once reservations are counted: { $cause }
wording-turn-not-come = its turn has not come: it passes every gate, but no heartbeat has offered it room
run-waits-because = It waits because { $cause }.
run-placement-rule-put = Placement rule { $rule } put it in this queue; it named { $named }.
run-no-setting-helps = No setting helps. Start a NodeManager, and check that it registers.
run-no-setting-helps-whole = No setting helps: it has the whole cluster to itself. It needs more nodes, or smaller containers.
run-settings-tried-none = Of the settings tried, none was found that helps it without costing others more.
run-run-too-large = This run is too large to search for a plan. Try a shorter one, or its busiest queues alone.
run-plan-queues-then = { $when }: with the plan it queues, and then finishes.
run-plan-still-queues = { $when }: with the plan it still queues, but its containers come { $sooner } sooner on average.
run-plan-wins-nothing = { $when }: the plan wins it nothing.
run-plan-containers-go = { $when }: with the plan its containers go from { $was } to { $is }. Then { $cause }.
run-plan-containers-go-from = { $when }: with the plan its containers go from { $was } to { $is }, and it no longer waits.

## operator/explain/snapshot

snapshot-no-app-waiting = No app is waiting.
snapshot-no-setting-helps = No setting helps. It needs a larger node, or smaller containers.

## operator/explain/unmodelled

unmodelled-another-scheduler-decides = another scheduler decides there
unmodelled-app-labelled-nodes = an app on labelled nodes meets that label's limits instead
unmodelled-app-asks-such = an app that asks for such a resource may wait for it
unmodelled-app-may-placed = an app may be placed in another queue
unmodelled-app-may-rejected = an app may be rejected for lack of permission
unmodelled-large-container-may = a large container may be refused
unmodelled-free-room-may = free room may go to another app first
unmodelled-not-simulated = Not simulated: { $names }. So { $consequence }.
unmodelled-only-without-what = That is so only without what is left out, which decides here. The app's Diagnostics, or /ws/v1/cluster/scheduler, have Hadoop's own figures.

## core/trace/wording

wording-left-of-left = { $left } { $of_left }
wording-left-of-right-right = { $left }, { $of_right } { $right }
wording-no-limit = { $left }, no limit
wording-stands-behind = it stands behind the request of { $other }, which does not fit and so holds up the whole queue
wording-room-withheld = the free room is withheld for the request of { $other }, in another queue, which does not fit

## operator/limits

limits-no-node-no = no node and no queue has the label `{ $label }`
limits-no-queues-path = no queue's path holds `{ $filter }`

## operator/limits/table

table-sizes-mb = {" "}Sizes are in MB.
table-sizes-mb-vcores = {" "}Sizes are in MB/vcores.
table-sizes-memory-vcores = {" "}Sizes are memory/vcores.
table-sizes-shares-memory = {" "}Sizes are shares of its memory.
table-sizes-shares-memory-vcores = {" "}Sizes are shares of its memory/vcores.
table-no-problem-was = No problem was found in these queues.{"\u000A"}
table-no-such-queue = No such queue is within this depth.{"\u000A"}
table-cluster = The cluster has
table-partition = The partition { $label } has
table-partition-without-label = The partition without a label has
table-vcores = { $owner } { $memory } and { $vcores } vcores.{ $caption }{"\u000A"}
table-label-shows-another = --label shows another partition: { $labels }.{"\u000A"}
table-queues-shown = Queues shown: { $shown } of { $count }.{"\u000A"}
table-one-user-what =
    One user: what a lone user really gets in containers of { $step_mb } MB. The limit is checked before
    each grant, so the last container may pass it.
    AM limit: from a busy cluster to an idle one. The first app always starts.{"\u000A"}
table-queues-problem-see = Queues with a problem: { $troubled }; see --problems.{"\u000A"}
table-queue = Queue
table-guarantee = Guarantee
table-maximum = Maximum
table-user-limit = User limit
table-one-user = One user
table-users-ams = User's AMs
table-apps = Apps
table-per-user = Per user
table-stopped = {" "}(stopped)
table-at-time = {" "}({ $most } at a time)

## operator/limits/trouble

trouble-stopped-rejects-new = It is stopped, and rejects new apps.
trouble-limit-apps-rounds = Its limit on apps rounds to 0, so it rejects them all. Set its maximum-applications.
trouble-max-parallel-apps = Its max-parallel-apps is 0, so no app starts.
trouble-maximum-below-guarantee = Its maximum is below its guarantee.
trouble-one-user-cannot = One user cannot hold an AM and a task of 1 GB each. See its maximum-capacity and user-limit-factor.
trouble-two-ams-1 = Two AMs of 1 GB pass its AM limit, so apps run one at a time. See its maximum-am-resource-percent.
trouble-two-ams-1-gb = Two AMs of 1 GB pass a user's AM limit, so each user's apps run one at a time. See its user-limit-factor.
trouble-ams-may-fill = AMs may fill it, after which no task starts. Lower its maximum-am-resource-percent.

## operator/load

load-if-scheduler-configuration = if it is a scheduler configuration, `yarnscope import { $name } --nodes 6x16g -o scene.ron` makes a scene of it
load-bundled-scenes = the bundled scenes are: { $all }
load-there-no-file = there is no file or bundled scene `{ $shown }`
load-there-no-bundled = there is no bundled file `{ $name }`

## operator/replay/closeness

closeness-first = the first{" "}
closeness-replay-apps-wait = In the replay, { $near } of { $first }{ $all } apps wait for their AM within { $within } of what they did. The median difference is { $median }, and the worst is { $worst }.

## operator/replay/log

log-more-than-apps = it has more than { $max_apps } apps, { $max_tasks } containers or { $max_nodes } nodes; give fewer days

## operator/replay/rebuild

rebuild-no-app-runs = no app runs between --from and --to
rebuild-goes-from = this goes from { $first } to { $last }
rebuild-covers-more-days = this covers more days than a scene may
rebuild-give-from = give --from and --to
rebuild-configuration-none-apps = the configuration has none of the apps' queues, such as { $names }
rebuild-give-configuration-cluster = give the configuration that the cluster ran with
rebuild-apps-left-out = apps left out, since the configuration lacks their queues ({ $names }): { $count }
rebuild-reply-only-each = The reply has only each app's totals. Each is taken to hold equal containers of 1 vcore from its launch to its end, and apps that had not finished are left out.
rebuild-log-does-not = The log does not say when a container was asked for. Each app's waves and pauses are inferred from when it was granted room, and when it let room pass.
rebuild-apps-never-got = apps that never got an AM, and are taken to be like the last that did: { $count }
rebuild-containers-left-out = containers left out, since their apps were submitted before the log begins: { $count }; give the earlier logs too
rebuild-nodes-came-went = nodes that came or went: { $count }; the scene has the cluster at its largest throughout
rebuild-cluster-node-labels = the cluster has node labels, which the replay leaves out
rebuild-log-cut-off = the log is cut off in the middle of a line, which is left out; apps that had not ended by then: { $open }
rebuild-fits-asynchronous = Nothing says how the scheduler ran. It is taken to be asynchronous, which fits the log better.
rebuild-fits-heartbeats = Nothing says how the scheduler ran. It is taken to act on heartbeats, which fits the log no worse.
rebuild-replay-misses = the replay does not reproduce the log, so `compare` forecasts nothing there: { $miss }
rebuild-queues-from-log = The queues are those that the log's start lists. It leaves out ordering policies, placement rules and labels; see --config.
rebuild-preemption-assumed = Containers were preempted, so preemption is taken to be on, with its default settings; see --yarn-site.
rebuild-queues-loaded-again = the queues were loaded again after the first app, and the replay has one configuration throughout; see --from and --to
rebuild-clocks-went-back = the clocks went back an hour at { $time }, and the scene has that extra hour
rebuild-clock-moved = the log's clock moved against UTC, so a time that spans the change may be off

## operator/replay/stop

stop-write-90s-10m = write it as 90s or 10m, or as a time of day such as 02:00
stop-at-outside-scene = --at is outside the scene, which goes from { $from } to { $to }
stop-scene-no-clock = this scene has no Clock, so it has no time of day
stop-give-at-time = give --at a time from its start, such as 90s

## operator/replay/time

time-write-02-00 = write it as 02:00, 02:00:30 or "2026-03-02 02:00"

## operator/report/comparison

comparison-before = Before
comparison-after = After
comparison-before-after = Before and after

## operator/report/text

text-more-json-them = {"\u000A"}and { $more } more; --json has them all
text-median = Median
text-95 = 95%
text-worst = Worst
text-apps = Apps: { $apps }, in { $time }.
text-never-given-am = {" "}Never given an AM: { $count }.
text-rejected = {" "}Rejected: { $count }.
text-wait-am-worst = The wait for an AM, the worst wait for a first task, and use:
text-first-task = First task
text-mean-use = Mean use
text-preempted = Preempted
text-time-behind-each = Time behind each gate, summed over apps:
text-apps-gain-lose = Apps that gain: { $gain }. That lose: { $lose }. Much the same: { $same }.
text-worst-wait = the worst wait is { $worst }
text-app-never-gets = an app never gets its AM
text-met = met
text-missed = MISSED
text-target-within = Target { $queue } within { $most }: { $result }; { $found }.
text-gain = Gain
text-lose = Lose
text-wait-am-before = The wait for an AM, before and after:
text-sooner = { $app } ({ $by } sooner)
text-later = { $app } ({ $by } later)
text-rejected-2 = { $app } (rejected)
text-containers = { $app } (containers: { $was } → { $is })
text-gain-most = Gain most: { $named }.
text-lose-most = Lose most: { $named }.
text-fewest-nodes-found = The fewest nodes found to meet it: { $fewest }, where there are { $nodes }.
text-no-number-nodes = No number of nodes was found that meets it.
text-no-setting-was = No setting was found that meets it with no new nodes.
text-no-new-nodes = With no new nodes, this meets it:
text-all-simulated = {" "}All of this is simulated.
text-as-logged = {" "}Waits, use and preemptions are as the log saw them. The wait for a first task is worked out, and the share of each gate is simulated.
text-waits-as-logged = {" "}The waits for an AM are as the cluster saw them, and the rest is simulated.
text-nothing-changes = {" "}Nothing changes, so these waits are as the log saw them.
text-before-as-logged = {" "}Before is as the log saw it. After is simulated, and a queue's worst wait is a range from { $replays } replays that fit the log.
text-replay-misses = Queues where the replay does not reproduce the log, and nothing is forecast: { $count }. Furthest off, { $miss }. Check that the scene has the configuration and the nodes that the cluster ran with.
text-range = { $least } to { $most }
text-too-close = TOO CLOSE TO CALL
text-no-answer = NOT KNOWN
text-worst-wait-seen = the log's worst wait is { $worst }
text-worst-wait-simulated = and the simulated one is { $worst }
text-no-remedies = and the replay does not reproduce that, so no nodes or settings are offered

## operator/snapshot/differences

differences-mb-here-mb = { $place }: { $what } is { $ours_mb } MB here, and { $theirs_mb } MB by the ResourceManager.
differences-guarantee = the guarantee
differences-maximum = the maximum
differences-am-limit = the AM limit
differences-am-limit-2 = the AM limit of { $name }
differences-user-limit = the user limit of { $name }
differences-more-limits-differ = More limits that differ: { $more }.

## operator/snapshot/fetch

fetch-header-not-form = a --header is not of the form `NAME: VALUE`
fetch-not-url = is not a URL
fetch-not-http-https = is not an http or https URL
fetch-holds-password-give = holds a password; give that with --header
fetch-resourcemanagers-address = the ResourceManager's address { $cause }
fetch-write-http-host = write it as http://HOST:8088
fetch-answers-status = answers with status { $status }
fetch-answers-web-page = answers with a web page
fetch-answers-something-other = answers with something other than a ResourceManager's { $services } does
fetch-give-resourcemanagers-web = give the ResourceManager's web address, which by default has port 8088. For a gateway that wants a log-in, see --header
fetch-going-without = going on without it
fetch-redirects-what = { $shown } redirects to what { $cause }
fetch-redirects-header-goes = { $shown } redirects to { $active }, and a --header goes only to the host that was named
fetch-if-active-resourcemanager = if that is the active ResourceManager, give its URL: { $active }
fetch-redirects-more-than = { $page } redirects more than { $most_redirects } times
fetch-when-both-resourcemanagers = when both ResourceManagers stand by, each points to the other
fetch-larger-than-limit = { $shown } is larger than the limit of { $max_reply_mb } MB
fetch-timed-out-server = { $shown } timed out: the server has stalled, or cannot be reached
fetch-may-silent-snapshot = it may be silent for { $patience } s; --timeout 2m waits longer
fetch-cannot-fetch = cannot fetch { $shown }: { $cause }
fetch-wants-log-status = { $shown } wants a log-in (status 401)
fetch-give-token-snapshot =
    give a token with `--header`. With Kerberos, run kinit and then these; the last three may fail, and conf.json has all of the cluster's settings, so do not share it:
    mkdir cluster
    { $lines }yarnscope explain cluster
fetch-certificate-for-another = the certificate is for another name: give the host name that it lists
fetch-certificate-expired = the certificate has expired, or this machine's clock is wrong
fetch-certificate-unknown = give the certificate of the authority that signed it, or its own if it is self-signed, with --cacert FILE.pem. From a Java truststore: keytool -list -rfc -keystore FILE.jks > FILE.pem

## operator/snapshot/queues

queues-there-no-reply = There is no reply of /nodes, so the cluster's size is taken as --nodes { $shown }.
queues-does-not-say = { $name } does not say how large the cluster is
queues-save-ws-v1 = save /ws/v1/cluster/nodes too, or add --nodes, such as --nodes 6x16g
queues-queues-taken-from = the queues are taken from the reply of /scheduler instead
queues-apps-no-queues = { $name } has apps, and no queues
queues-save-ws-v1-cluster = save /ws/v1/cluster/scheduler too, or add capacity-scheduler.xml
queues-but-whose-nodes = , but for { $shared }, whose nodes also run tasks that name no label
queues-there-no-reply-get = There is no reply of /get-node-labels, so every label is taken as exclusive{ $but }; see --shared-label.
queues-preemption-default-settings = preemption with its default settings
queues-no-preemption = no preemption
queues-there-no-reply-conf = There is no reply of /conf, so these are inferred: containers of { $step_mb } to { $most_mb } MB, and { $preemption }; see --yarn-site.
queues-every-am-runs = Every AM runs on the nodes labelled { $label }, so a new one is taken to go there too.
queues-lacks-queue-which = { $name } lacks the queue { $path }, which the ResourceManager has
queues-users-parallel-apps = No reply gives a user's max-parallel-apps. That of { $user } is taken to be { $count }, the apps that they run.

## operator/snapshot/rebuild

rebuild-apps-cannot-played = the apps of { $name } cannot be played: { $cause }
rebuild-requests-gpus-larger = Requests for GPUs, or larger than any node, are not drawn. Apps that wait for such: { $apps }.
rebuild-no-app-runs-waits = No app runs or waits in this cluster.
rebuild-placed-each-node = placed so that each node is as full as reported
rebuild-spread-over-nodes = spread over the nodes
rebuild-replies-do-not = The replies do not say which node holds which task, or when a task ends. Each app's tasks are taken as equal, { $how }, and they run on.
rebuild-app-without-am = An app without its AM has not yet asked for tasks. It is taken to want what the running apps of its user, or else of its queue, do.
rebuild-mb-use-found = { $homeless_mb } MB that are in use found no room on these nodes, and are left out.
rebuild-all-use-they = All { $all } are in use. They are not simulated: a job that asks for one waits, whatever is said below.
rebuild-stand-ins = Stand-ins hold and ask for what /scheduler counts and no listed app accounts for: { $count } of them.

## operator/snapshot/replies

replies-passes-limit = { $folder } passes the limit of { $limit }
replies-files = { $max_files } files
replies-web-page-not = { $path } is a web page, not a reply
replies-may-error-log = it may be an error or a log-in page: fetch it again, or remove it
replies-empty = { $path } is empty
replies-mb-json-xml = { $max_folder_mb } MB of JSON and XML

## operator/snapshot/resources

resources-vcore =
    { $value ->
        [one] { $value } vcore
       *[other] { $value } vcores
    }
resources-gpu =
    { $value ->
        [one] { $value } GPU
       *[other] { $value } GPUs
    }

## operator/snapshot/steps

steps-apps-hold-more = the apps hold more than the limit of { $max_containers } containers

## lab/decisions

decisions-joins-cluster = joins the cluster
decisions-lost = is lost
decisions-leaves-cluster = leaves the cluster
decisions-queue-created = queue created
decisions-users-record-deleted = user's record deleted
decisions-users-record-made = user's record made again
decisions-queues-refreshed = queues refreshed
decisions-submitted = submitted, { $status }
decisions-granted-node = { $name } granted on node { $node }
decisions-marked-preemption = { $name } marked for preemption
decisions-no-longer-marked = { $name } no longer marked
decisions-node-reserved = node { $node } reserved
decisions-reservation-node-ended = reservation of node { $node } ended
decisions-refused = { $name }refused: { $cause }
decisions-exits-error = { $am } exits with an error
decisions-kill-requested = kill requested
decisions-tasks-requested = tasks requested
decisions-attempt-ended = attempt ended
decisions-attempt-started = attempt { $attempt } started
decisions-requests-withdrawn = work done, requests taken back

## lab/difference

difference-first-at = First at { $time }, { $app }: { $what }
difference-first-at-where = First at { $time }, where only the script has { $app }: { $what }

## lab/inspect/app

app-will-submitted = Will be submitted
app-why-does-wait = Why does { $the }{ $name } wait?
app-waits-only-turn = { $name } waits only for its turn
app-nothing-holds-back = Nothing holds it back: it needs a heartbeat on which no app is ahead of it.
app-only-turn = Only for its turn
app-next-task-asks = Its next task asks for
app-containers = Containers
app-rejected-by = Rejected by
app-placed-by = Placed by
app-was-submitted = { $rule }; it was submitted to { $named }
app-rule = rule { $number }
app-went-queue-named = it went to the queue that it named, { $named }
app-no-rule = no rule
app-behind = Behind

## lab/inspect/container

container-granted = Granted
container-will-granted = Will be granted
container-reserved = Reserved
container-free-node = Free on the node
container-node-grants-nothing = The node grants nothing else until this fits. It counts as used meanwhile.
container-before-snapshot-when = before the snapshot; when is not known
container-heartbeat = on heartbeat { $number } of { $node }
container-released = Released
container-marked-preemption = Marked for preemption
container-may-killed-from = may be killed from { $due }
container-checks-at = The checks at { $time }
container-limit-at = { $name }'s limit at { $time }
container-earlier-attempt = an earlier attempt
container-belongs = Belongs to

## lab/inspect/formula

formula-how-limit-comes = How the limit comes about

## lab/inspect

inspect-reservation = Reservation on { $node }
inspect-waiting = { $name }, waiting
inspect-app = { $user }'s app in { $queue }
inspect-user = user in { $queue }
inspect-shared-tasks-name = shared with tasks that name no label

## lab/inspect/node

node-node = node { $number }
node-will-join = Will join
node-lost = Lost
node-next-heartbeat = Next heartbeat
node-reserved = Reserved for
node-running-here = Running here
node-kill-node = Kill this node
node-tasks-asked-again = Its tasks are asked for again, and its AMs restart.
node-add-node-like = Add a node like it
node-add-like = Add { $count } like it
node-from-now = From now on

## lab/inspect/queue

queue-apps = Apps
queue-auto-created = Auto-created
queue-queues = Queues
queue-how-am-limit = How the AM limit comes about
queue-yarn-11396-containers = YARN-11396: the containers add up to { $held }
queue-asks-nothing-not = asks for nothing, so not an active user
queue-active-users-info = Active Users Info

## lab/setting

setting-article = Article
setting-takes-from-0 = { $name } takes { $wanted } from 0 to below a billion, not “{ $typed }”
setting-nodes = nodes
setting-mb-per-node = MB per node
setting-vcores-per-node = vcores per node
setting-calculator = calculator
setting-formula = formula
setting-proposed-yarn-11396 = proposed YARN-11396 fix
setting-within-queue-too = within a queue too
setting-weight = weight of { $key }
setting-how-many-nodemanagers = How many NodeManagers of this size the cluster has.
setting-memory-each-node = The memory that each node offers to containers.
setting-vcores-each-node = The vcores that each node offers; only the Dominant calculator counts them.
setting-requests-limits-rounded = Requests and limits are rounded up to a multiple of this.
setting-largest-container-app = The largest container that an app may ask for.
setting-whether-amounts-compared = Whether amounts are compared by memory alone or by the scarcer of memory and vcores.
setting-whether-user-limit = Whether the user limit follows Hadoop 3.5.0 or the article's four steps.
setting-our-proposal-not = Our proposal, not Hadoop's: a queue keeps a user's record while the user has containers.
setting-takes-containers-back = Takes containers back from queues above their guarantee for queues below theirs.
setting-also-takes-containers = Also takes containers from one user or app for another in the same queue.
setting-how-long-container = How long a container runs on after it is marked for preemption.

## app/lab/actions

actions-sparks-executors-stay = Spark's executors stay. Flink's TaskManagers outlive a failed AM. MapReduce's tasks end after a few seconds.
actions-submit = Submit
actions-as = as
actions-any-users-name = Any user's name.
actions-to = to
actions-with = with
actions-executors = executors of
actions-taskmanagers = TaskManagers of
actions-maps = maps of
actions-submits-app-at = Submits the app at the playhead.
actions-kill = Kill
actions-fail-am = Fail AM
actions-yarn-application-kill = As yarn application -kill.
actions-ends-apps-am = Ends the app's AM with an error, so that a new attempt starts.
actions-no-app-yet = no app yet
actions-random-workload = Random workload
actions-seed = seed{" "}
actions-submits-eight-apps = Submits eight apps from the playhead on. The same seed gives the same apps.
actions-lets-run-go = Lets the run go on for 30 s more.
actions-choose-app = Choose an app

## app/lab/decisions

decisions-filter-by-app = Filter by app, user or queue
decisions-all = All
decisions-grants = Grants
decisions-refusals = Refusals
decisions-releases = Releases
decisions-no-decisions-list = No decisions to list.

## app/lab/footer

footer-back-card = Back to the card
footer-try-submit-app = Try: Submit an app as another user. Click a waiting request to see why. Under Queue, drag user-limit-factor.
footer-change-was-not = That change was not made
footer-simulating = Simulating…
footer-every-decision-same = Every decision is the same.
footer-differs-from-script = Differs from script
footer-back-script = Back to script
footer-first-decision-differs = The first decision that differs. Click to go there.
footer-shows-script-beside = Shows the script beside the fork (C)
footer-undo = Undo
footer-redo = Redo
footer-compare = Compare
footer-save = Save as…

## app/lab/gains

gains-script-fork-over = Script → fork, over the first { $span }
gains-by-queue = By queue
gains-nobody-gained-lost = Nobody gained or lost.
gains-more-no-change = { $same } more: no change
gains-gained = gained
gains-lost = lost
gains-gained-lost = gained and lost
gains-waits = waits { $from } → { $to } s
gains-from-submission-until = From submission until an app has all of its containers, added up over the apps. With +, one never has.
gains-same = same

## app/lab/inspector

inspector-click-container-waiting = Click a container, a waiting request, an app, a user, a queue or a node.
inspector-follow-story-again = Follow the story again
inspector-first-app-exempt = first app: exempt
inspector-pass = pass
inspector-cluster-full = cluster is full
inspector-fail = fail
inspector-would-fail = would fail
inspector-would-pass = would pass
inspector-hadoops-diagnostics = Hadoop's diagnostics
inspector-copy = Copy
inspector-all-gates = All { $count } gates

## app/lab

lab-change = Change
lab-inspect = Inspect
lab-why = Why
lab-plot = Plot
lab-decisions = Decisions
lab-queues = Queues
lab-gains = Gains
lab-cluster = Cluster
lab-act = Act
lab-what-if = What if…
lab-no-cluster-stage = No cluster is on stage here.

## app/lab/plot

plot-use = in use
plot-queues-figure = the queue's figure
plot-user-limit = user limit
plot-use-2 = Use
plot-longest-waits = Longest waits
plot-in = { $user } in { $queue_name }
plot-all-queue = All of queue { $queue_name }

## app/lab/queues

queues-search-queues = Search { $count } queues
queues-no-queue-matches = No queue matches.
queues-used-guarantee = used / guarantee, in { $unit }

## app/lab/reshape

reshape-add-queue = Add a queue
reshape-split = Split
reshape-remove = Remove
reshape-new-queue-beside = A new queue beside { $own }, from the start:
reshape-half-these-users = Half of { $own }, and these users' apps, go to:
reshape-removes-from-start = Removes { $own } from the start. Its apps go to:
reshape-apply = Apply
reshape-cancel = Cancel
reshape-new-queues-name = The new queue's name

## app/lab/runs

runs-story-no-cluster = This story has no cluster.
runs-which-run-question = Which run is the question about?

## app/lab/saving

saving-replace-hand-written = Replace a hand-written file?
saving-was-not-saved = { $name } was not saved by yarnscope, or has been edited since. It would be kept beside the fork, with .bak after its name.
saving-choose-another-name = Choose another name
saving-replace = Replace it
saving-fork-was-not = The fork was not saved
saving-ok = OK
saving-closing-loses-your = Closing loses your changes.
saving-opening-another-scene = Opening another scene loses your changes.
saving-scenes-file-changed = The scene's file has changed. Reloading it loses your changes.
saving-save-fork-first = Save the fork first?
saving-dont-save = Don't save
saving-saved = Saved { $name }

## app/lab/slider

slider-unset = unset
slider-script = script: { $value }
slider-click-restore = Click to restore

## app/lab/time_scale

time-scale-whole-run = The whole run
time-scale-zoom = Zoom in
time-scale-zoom-out = Zoom out

## app/lab/waits

waits-no-app-accepted = No app is accepted in this run.

## app/lab/what_if

what-if-queue-click-choose = Queue { $path }. Click to choose another.
what-if-cluster-preset = cluster preset
what-if-three-equal-nodes = Three equal nodes, as in the articles.
what-if-from-start = From the start
what-if-from-start-plays = From the start plays the run again with the new value. From now refreshes the queues at the playhead.
what-if-node-group = node group { $number }

## export/publish


## export/publish/output

output-neither-html-file = { $name } is neither an HTML file nor a folder
output-end-name-html = end the name in .html for one file, or in / for a site
output-not-page-yarnscope = { $page } is not a page that yarnscope wrote
output-move-away-write = move it away, or write to another name
output-cannot-make = cannot make { $folder }: { $cause }

## export/record/camera

camera-cannot-convert-picture = cannot convert a picture: { $cause }

## export/record/clip

clip-at-frames-second = at { $fps } frames a second, no frame falls between { $start } s and { $end } s

## export/record/codecs

codecs-ffmpeg-no-encoder = this ffmpeg has no { $encoder } encoder
codecs-full-build = a full build has it: { $how_to_install }
codecs-webm-works-end = WebM works with it: end the name in .webm
codecs-full-build-libx264 = a full build has libx264: { $how_to_install }
codecs-ffmpeg-no-h = this ffmpeg has no H.264 encoder that works here

## export/record/draft

draft-there-no-folder = there is no folder { $folder }
draft-finished-recording-kept = the finished recording is kept as { $kept }

## export/record/ffmpeg

ffmpeg-install-sudo-apt =
    install it with `sudo apt install ffmpeg` (Debian, Ubuntu), `brew install ffmpeg` (macOS) or `winget install ffmpeg` (Windows).
    A PDF or a folder of PNGs needs no ffmpeg
ffmpeg-video-needs-ffmpeg = a video needs ffmpeg, which is not on the PATH
ffmpeg-cannot-start-ffmpeg = cannot start ffmpeg: { $cause }
ffmpeg-ffmpeg-failed =
    ffmpeg failed ({ $status })
    { $log }
ffmpeg-cannot-read = cannot read { $path }: { $cause }
ffmpeg-not-file = it is not a file
ffmpeg-empty = it is empty
ffmpeg-cannot-read-sound = cannot read sound from { $path }: { $cause }
ffmpeg-ffmpeg-stopped-early = ffmpeg stopped early: { $cause }

## export/record

record-no-chapters-list = { $name } has no chapters to list
record-chapter-step-starts = a `Chapter` step starts one
record-still-png-but = a still is a PNG or an SVG, but { $path } is neither
record-end-name-png = end the name in .png or .svg

## export/record/pdf/fonts

fonts-font-cannot-embedded = a font cannot be embedded: { $cause }

## export/record/png_folder

png-folder-yarnscope-did-not = yarnscope did not make its { $file_name }
png-folder-move-away-name = move that away, or name another folder

## export/record/process

process-failed = it failed ({ $status }){ $log }

## export/record/progress

progress-mb-voice = MB of the voice
progress-pieces-speech = beats spoken
progress-recording-was-interrupted = the recording was interrupted, and nothing was written

## export/record/request

request-video-needs-even = a video needs even sides, not { $width }x{ $height }
request-try-size-x = try --size { $even_width }x{ $even_height }
request-only-mp4-webm = only MP4 and WebM can hold --audio
request-only-mp4-webm-can = only MP4 and WebM can hold a voice
request-clips-makes-mp4 = --clips makes MP4, WebM or GIF files
request-only-pdf-pptx = only a PDF or a .pptx can hold --notes
request-only-mp4-webm-subtitles = only MP4 and WebM have --subtitles
request-gif-plays-at = a GIF plays at most { $gif_limit_fps } frames a second
request-recording-cannot-go = a recording cannot go to standard output: name a file
request-cannot-record-not = cannot record { $path }: .{ $extension } is not a format of `record`
request-end-name-folder = end the name in .{ $extensions }, or in / for a folder of numbered PNGs; `still` draws one PNG
request-chapter = chapter { $value }
request-from-past-end = --from { $from_s } is past the end: { $name } lasts { $length_s } s

## export/record/soundtrack

soundtrack-lasts-cut-at = { $name } lasts { $sound_s } s, and is cut at { $video_s } s
soundtrack-lengthen-storys-holds = lengthen the story's holds, or give one take a beat to --takes, which sets the timing
soundtrack-ffmpeg-cannot-read = ffmpeg cannot read sound from { $name }: { $cause }

## export/record/voice/hub

hub-folder-not-voice = { $name } is a folder, not a voice
hub-takes-reads-folder = --takes reads a folder of your own recordings
hub-neither-voices-name = `{ $name }` is neither a voice's name nor a file
hub-give-name-such = give a name such as af_heart or en_US-ljspeech-medium, or a Piper voice's .onnx file
hub-cannot-fetch-voice = cannot fetch the voice { $name }: { $cause }
hub-voices-listed-at = the voices are listed at { $repository }. HF_ENDPOINT names a mirror, --voice also takes an .onnx file, and --speak another synthesiser
hub-not-json = { $address } is not JSON
hub-not-stated = not stated
hub-downloading-voice-licence = Downloading the voice { $name }. Its licence: { $licence }
hub-larger-than-limit = it is larger than the limit of { $limit_mb } MB

## export/record/voice

voice-ffmpeg-cannot-encode = ffmpeg cannot encode beat { $beat }: { $cause }
voice-cannot-put-voices = cannot put the voice's track together: { $cause }
voice-beat = beat { $beat } (“{ $words }”): { $cause }
voice-speaks-but-story = { $name } speaks `{ $family }`, but the story is in `{ $code }`
voice-lang-chooses-storys = --lang chooses the story's language

## export/record/voice/kokoro

kokoro-other-language = { $voice } is not one of Kokoro's English or Chinese voices, whose names start with a, b or z
kokoro-not-installed = this voice needs Kokoro, which is not installed
kokoro-how-to-install = `scripts/run` installs it when it is first needed. Or install eSpeak NG, and run: python3 -m venv "{ $folder }" && "{ $python }" -m pip install --ignore-requires-python { $packages }
kokoro-if-it-fails = Kokoro needs espeak-ng on the PATH. If one of those files is damaged, delete it, and it is fetched again

## export/record/voice/piper

piper-scripts-run-installs = `scripts/run` installs it when it is first needed, and so does `pipx install piper-tts`. Or name another synthesiser with --speak
piper-piper-voice-two = a Piper voice is two files: NAME.onnx and NAME.onnx.json
piper-not-voices-settings = { $path } is not a voice's settings: { $cause }
piper-needs-piper-tts = it needs `piper-tts[zh]`; give the beats that have such words a `Voice` text
piper-leaves-out-words = { $name } leaves out words in Latin letters
piper-if-file-damaged = if one of those files is damaged, delete it; a voice from the hub is then fetched again
piper-voice-needs-piper = this voice needs Piper, which is not on the PATH

## export/record/voice/sound

sound-holds-no-sound = { $name } holds no sound
sound-lasts-longer-than = { $name } lasts longer than the limit of { $longest_s } s
sound-silent = { $name } is silent

## export/record/voice/synthesiser

synthesiser-output = the output of { $name }
synthesiser-engine-failed = { $program } cannot speak with { $files }: { $cause }
synthesiser-not-times = it answered `{ $reply }`, which is not its words' times
synthesiser-long-sentence = a sentence is longer than the limit of { $limit } characters
synthesiser-took-over-one = it took over { $patience } s for one sentence
synthesiser-wrote-more-than = it wrote more than the limit of { $output_limit_mb } MB
synthesiser-wrote-nothing = it wrote nothing
synthesiser-cannot-speak = cannot speak with { $words }: { $cause }
synthesiser-speak-names-program = --speak names a program that reads text on standard input and writes sound to standard output, such as `espeak-ng --stdout`. It runs without a shell

## export/record/voice/takes

takes-name-each-take = name each take by its number in `yarnscope script`, as in 007.wav
takes-cannot-read-takes = cannot read the takes in { $folder }: { $cause }
takes-beat-but-beats = { $name } is for beat { $number }, but the beats run from 1 to { $beat_count }
takes-beat-two-takes = beat { $number } has two takes: { $other } and { $name }
takes-no-take = { $folder } has no take { $beat }

## host/files

files-standard-input = standard input
files-cannot-write-standard = cannot write to standard output: { $cause }
files-there-no-home = there is no home folder for a cache
files-set-xdg-cache = set XDG_CACHE_HOME
files-not-regular-file = { $path } is not a regular file

## host/files/disk

disk-page-does-not = the page does not have it; drop all the files together

## host/jobs

jobs-work-was-stopped = the work was stopped
jobs-work-stopped-unexpectedly = the work stopped unexpectedly

## host/output

output-cannot-write = cannot write { $path }: { $cause }
output-one-files-being = { $path } is one of the files being read
output-write-another-name = write to another name
output-folder = it is a folder
output-not-ordinary-file = it is not an ordinary file
output-earlier-kept = the earlier { $name } is kept as { $copy }
output-more-files-kept = { $more } more files are kept likewise

## app/assets

assets-cannot-use-font = cannot use the font { $name }: it is not a file
assets-cannot-use-font-not = cannot use the font { $name }: it is not a TrueType or OpenType font

## app/cli/check

check-did-not-pass = { $name } did not pass
check-files-did-not = { $failures } of { $count } files did not pass
check-beat = { $name }, beat { $number } ({ $code }): { $flaw }

## app/cli/compare

compare-write-adhoc-30s = write it as adhoc=30s
compare-misses-max-wait = { $queue } misses its --max-wait
compare-scenes-set-steps = the scene's Set steps apply to the new configuration too
compare-yarn-site-shared = --shared-label and --groups go with a new configuration
compare-workload-cannot-played = the workload cannot be played after the change: { $cause }
compare-max-wait-names = --max-wait names an unknown queue `{ $name }`
compare-max-wait-names-which = --max-wait names `{ $name }`, which may be { $found }
compare-may-miss-max-wait = { $queue } is not shown to keep within its --max-wait

## app/cli/explain

explain-paste-message-then = Paste the message, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows).
explain-nodes-yarn-site = --nodes, --yarn-site, --task-time and --at are unused: this input has its own figures
explain-simulate-configuration-scheduler = to simulate a configuration or a /scheduler reply, add --queue, --am or --tasks
explain-shows-no-wait = { $wanted } shows no wait here.
explain-scene-apps-own = { $name } is a scene, with apps of its own
explain-queue-am-tasks = --queue, --am, --tasks, --apps and --user go with a configuration; see --app
explain-see-tasks-nodes = see --tasks and --nodes; --yarn-site gives the maximum allocation
explain-holds-no-diagnostic = { $name } holds no diagnostic of the Capacity Scheduler, and no scene or configuration
explain-give-diagnostics-apps = give the Diagnostics of the app's page, or the output of `yarn application -status ID`
explain-unknown-app = unknown app `{ $wanted }`
explain-no-patch = no patch is written: there is no change to the queues' settings, or no file of XML or key=value lines to make it in

## app/cli/export

export-run-no-queues = this run of { $name } has no queues
export-configuration-no-acls = this configuration has no ACLs, so it lets anyone submit to and administer every queue
export-keep-clusters-acls = to keep a cluster's ACLs, export over a copy of its capacity-scheduler.xml
export-already-these-settings = { $name } already has these settings
export-only-these-properties = only these properties of { $name } have changed
export-at-end-cannot = --at-end cannot write a `Set` on root
export-these-belong-yarn = these belong in yarn-site.xml
export-these-queues-they = these are the queues as they start; --at-end includes the scene's `Set` steps
export-hadoop-no-setting = Hadoop has no setting for `user_limit_formula` or `fix_yarn_11396`

## app/cli/import

import-log-needs-queues = a log needs the queues that it ran with
import-add-config-capacity = add --config capacity-scheduler.xml
import-queues-configurations-apps =
    // The queues are the configuration's. The apps are samples that ask for more than a user
    // can get: replace them with your own, then see `yarnscope explain`.{"\u000A"}
import-scene-would-larger = the scene would be larger than the limit of { $max_file_mb } MB
import-workload-cannot-played = this workload cannot be played: { $cause }
import-lists-no-finished = { $name } lists no finished app
import-save-ws-v1 = save /ws/v1/cluster/apps
import-no-resourcemanagers-log = { $name } is no ResourceManager's log: no line starts with a time
import-lines-should-start = its lines should start like 2026-03-02 09:14:07,123
import-no-app-accepted = no app is accepted in { $inputs }
import-give-resourcemanagers-own = give the ResourceManager's own log, at the level INFO

## app/cli/input

input-scene-cluster-own = { $name } is a scene, with a cluster of its own
input-nodes-yarn-site = --nodes, --yarn-site, --shared-label and --groups go with a scheduler configuration
input-scene-not-scheduler = { $name } is a scene, not a scheduler configuration
input-add-nodes-such = add --nodes, such as --nodes 6x16g for six nodes of 16 GB

## app/cli

cli-there-no-command = there is no command `{ $first }`; did you mean `{ $command }`?

## app/cli/new

new-there-no-bundled = there is no bundled story `{ $story }`
new-already-exists = { $name } already exists
new-choose-another-name = choose another name or folder; `new` never overwrites
new-cannot-create-folder = cannot create { $name }: its folder does not exist
new-cannot-create = cannot create { $name }: { $kind }

## app/cli/options

options-write-1920x1080-each = write it as 1920x1080, with each side from 16 to 8192
options-several-runs-first = { $name } has several runs, and this is the first
options-no-run = { $name } has no run `{ $wanted }`
options-one = , or one of: { $names }
options-give-run-number = give --run a number from 1 to { $count }{ $or_names }

## app/cli/progress

progress-trying-settings = Trying settings

## app/cli/publish

publish-voice-speaks-one = a voice speaks one story
publish-name-scene-publish = name the scene to publish

## app/cli/record

record-not-after-from = --to { $to_s } is not after --from { $from_s }
record-cannot-listen-ctrl = cannot listen for Ctrl-C: { $cause }
record-no-chapters = { $name } has no chapters
record-from-choose-part = --from and --to choose a part by time
record-does-not-name = `{ $wanted }` does not name one chapter of { $name }
record-chapters = its chapters are:{ $list }
record-give-seconds-from = give seconds, from 0 up

## app/cli/snapshot

snapshot-already-exists-not = { $output } already exists, and is not an empty folder
snapshot-snapshot-cannot-taken = a snapshot cannot be taken again, so none is replaced: give a new name
snapshot-neither-url-nor = `{ $name }` is neither a URL nor a folder
snapshot-cannot-write = cannot write { $output }: { $cause }
snapshot-saved = Saved in { $output }: { $names }.
snapshot-see-why-apps = To see why apps wait: yarnscope explain { $output }
snapshot-holds-no-replies = { $name } holds no reply of /ws/v1/cluster/scheduler or /apps

## app/cli/still

still-no-beat-beats = { $name } has no beat { $number }: its beats run from 1 to { $beat_count }
still-yarnscope-script-lists = `yarnscope script` lists them
still-ends-at-last = { $name } ends at { $duration_s } s, so this is its last picture

## app/cli/stream

stream-larger-than-limit = { $name } is larger than the limit of { $max_reply_mb } MB
stream-ask-less-ws = ask for less, as with /ws/v1/cluster/apps?states=ACCEPTED,RUNNING
stream-file-cut-off = the file is cut off; `zcat FILE > rm.log` recovers what is there

## app/cli/voice

voice-named-and-other = a name after --voice cannot go with --speak or --takes
voice-quote-not-closed = a quote is not closed
voice-name-program = name a program

## app/player

player-yarnscope-player-must = YARNSCOPE_PLAYER must name a built player, with the laboratory if the page has that
player-build-does-not = this build does not carry the browser's player
player-sources-folder-scripts = in the source's folder, `scripts/run publish ...` builds it and publishes; a binary from `scripts/package` carries it

## app/stage/driver

driver-install-vulkan-driver = install a Vulkan driver; on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1` gives one that needs no GPU
driver-install-update-graphics = install or update the graphics driver: yarnscope needs Vulkan, Metal or DirectX 12
driver-trace-explain-limits =
    { $advice }.
    `trace`, `explain`, `limits` and `check` need no driver
driver-found-no-graphics = found no graphics driver
driver-cannot-use-graphics = cannot use the graphics driver { $name }: { $cause }

## app/stage/headless

headless-graphics-driver-draws = this graphics driver draws at most { $limit_px } pixels a side
headless-graphics-driver-failed = the graphics driver failed: { $cause }
headless-smaller-size-needs = a smaller --size needs less of its memory

## app/window/browser

browser-link-exactly-ctrl = A link to exactly this (Ctrl+E)

## app/window/browser/wish

wish-not-what-link = This is not what the link meant
wish-links-not-run = the link's { $field } is not in this run

## app/window/cluster_prompt

cluster-prompt-how-large-cluster = How large is the cluster?
cluster-prompt-describes-queues-but = { $name } does not say what nodes there are. Write 6x16g for six nodes of 16 GB, or 6x16384m,8 to give vcores too, with a space between groups.
cluster-prompt-open = Open

## app/window/desktop/display

display-yarnscope-record-scene = `yarnscope record SCENE -o talk.mp4`, `yarnscope still SCENE --at 10 -o frame.png` and `yarnscope explain SCENE` work without a display
display-debian-ubuntu-sudo = on Debian or Ubuntu: sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxrandr2 libxkbcommon-x11-0
display-needs-libwayland-client0 = it needs libwayland-client0 and libxkbcommon0; to use X11 instead, unset WAYLAND_DISPLAY
display-cannot-open-window = cannot open a window: { $cause }
display-cannot-open-window-wayland = cannot open a window on the Wayland display `{ $wayland }`
display-cannot-open-window-there = cannot open a window: there is no display (no DISPLAY or WAYLAND_DISPLAY)
display-cannot-open-window-one = cannot open a window: one of the X11 libraries is missing
display-cannot-open-window-display = cannot open a window: the display `{ $display }` does not answer
display-check-display-connect =
    check DISPLAY, or connect with `ssh -X`
    { $without_a_display }

## app/window/desktop

desktop-window-was-interrupted = the window was interrupted

## app/window/explainer

explainer-why-waits = Why it waits
explainer-simulating-fixes = Simulating fixes…
explainer-close = Close
explainer-about-the-files = About the files
explainer-each-app = Each app
explainer-copy-patch = Copy the patch

## app/window/export

export-export = Export…
export-exporting = Exporting { $percent }%
export-video-gif-pdf = A video, a GIF, a PDF or slides (Ctrl+E)
export-export-2 = Export
export-exported = Exported { $path }
export-cannot-export = Cannot export { $path }
export-getting-ready = Getting ready…
export-downloading-voice = Downloading the voice…
export-speaking = Speaking…
export-drawing = Drawing…
export-hide = Hide
export-stop-exporting = Stop exporting
export-format = Format
export-size = Size
export-range = Range
export-whole-story = Whole story
export-chapter = This chapter
export-captions = Captions
export-picture = In the picture
export-left-out = Left out
export-voice = Voice
export-silent = Silent
export-narrated = Narrated
export-notes = Notes
export-none = None
export-under-each-page = Under each page
export-language-theme-windows = The language and the theme are the window's.
export-choose-file = Choose a file…

## app/window/help

help-play-pause = Play or pause
help-previous-next-decision = Previous or next decision
help-previous-next-beat = Previous or next beat
help-slower-faster = Slower or faster
help-present = Present
help-present-speakers-window = Present with the speaker's window
help-play-beat-finish = Play a beat, or finish it
help-back-one-beat = Back one beat
help-blank-screen = Blank the screen
help-dot-follows-mouse = A dot that follows the mouse
help-play-without-clicks = Play on without clicks, or pause
help-speakers-window = Speaker's window
help-swap-screens = Swap the screens
help-back-window = Back to the window
help-overview-all-beats = Overview of all beats
help-jump-chapter = Jump to a chapter
help-previous-next-chapter = Previous or next chapter
help-first-last-beat = First or last beat
help-switch-language = Switch the language
help-dark-light = Dark or light
help-full-screen = Full screen
help-show-hide-laboratory = Show or hide the laboratory
help-explain-why-apps = Explain why apps wait
help-back-script = Back to the script
help-compare-script = Compare with the script
help-undo-redo = Undo or redo
help-save = Save as
help-open-scene-configuration = Open a scene or a configuration
help-paste-one-diagnostic = Paste one, or a diagnostic
help-copy-link = Copy a link
help-export-video-hand = Export a video or a hand-out
help-list = This list
help-close-what-open = Close what is open; never quits
help-quit = Quit
help-keys = Keys

## app/window/intake

intake-no-scene-scheduler = it is no scene, scheduler configuration or diagnostic of the Capacity Scheduler
intake-cannot-use-what = Cannot use what was pasted

## app/window/link

link-links = the link's { $field }
link-links-damaged = the link's { $field } is damaged
link-may-been-cut = it may have been cut short
link-link-unknown = the link has an unknown { $field }
link-links-what-if = the link's what-if cannot be used: { $cause }
link-links-at-not = the link's `at` is not a number of seconds
link-links-beat-not = the link's beat is not a number from 1 to { $count }

## app/window/loader

loader-simulating = Simulating { $name }
loader-error-last-good = { $name } has an error, so this is its last good version
loader-cannot-open = Cannot open { $name }
loader-reading = Reading { $name }…

## app/window/mode

mode-p-returns-window = P returns to the window. H lists the keys.

## app/window/notices

notices-warnings = Warnings: { $count }
notices-rests-on-assumptions = This is played on some assumptions. Explain names them.

## app/window/opening

opening-no-beat = { $name } has no beat { $beat }
opening-give-beat-number = give --beat a number from 1 to { $count }

## app/window/overview

overview-click-beat-use = Click a beat, or use the arrows and Enter. Esc goes back.

## app/window/scene_bar

scene-bar-present = Present
scene-bar-full-screen-one = Full screen, one beat a click (F5)
scene-bar-why-what-if = Why, and what if (I)
scene-bar-lab = Lab
scene-bar-why-apps-wait = Why apps wait, and a fix (E)
scene-bar-explain = Explain
scene-bar-switch-theme-t = Switch the theme (T)
scene-bar-list-keys-h = List the keys (H)
scene-bar-stories-sandbox = The stories and the sandbox
scene-bar-scene-scheduler-configuration = A scene or a scheduler configuration; or drop it on the window (Ctrl+O)
scene-bar-open = Open…
scene-bar-menu = Menu
mark-mark = 中文
scene-bar-light = Light
scene-bar-dark = Dark

## app/window/screens

screens-speaker-yarnscope = Speaker — yarnscope

## app/window/speaker

speaker-screen-blank = The screen is blank
speaker-overview = Overview
speaker-pointer = Pointer
speaker-laboratory = Laboratory
speaker-blank = Blank
speaker-swap-screens = Swap screens
speaker-reset = Reset
speaker-next = Next
speaker-back = Back
speaker-last-beat = This is the last beat
speaker-next-click = Next click

## app/window/transport

transport-previous-decision = Previous decision (←)
transport-play-pause-space = Play or pause (Space)
transport-next-decision = Next decision (→)
transport-beat = Beat { $beat } / { $count }
transport-speed = Speed (↑ ↓)

## Scenes

spans-one-unit = give only one of { $prefix }ms, { $prefix }s and { $prefix }min
repeat-times = a run may repeat submissions from 1 to { $most } times in all
repeat-only-in-files = Repeat may stand only in a scene file

## Stories

cast-unknown-colour = `{ $colour }` is no colour for { $name }; write one such as "#E8590C", or one of { $known }
cast-same-colour = { $name } and { $other } have one colour, but a queue may not wear a user’s
cast-user-or-queue = user or queue
caption-moves = this beat’s moves are, in order: { $moves }
caption-out-of-order = the word for `{ $name }` stands after that of a later move
caption-unknown-tie = `{ $name }` is neither a move nor a thing on stage; { $listed }
chart-limits = a chart has 1 to { $series } series, and at most { $marks } marks
chart-axis = a chart’s `up_to` must be above 0, and its marks must be numbers
chart-one-unit = a chart’s series share one axis, but their units are { $one } and { $other }
material-table-row = row { $row } of the table has { $count } cells, and needs { $wanted }
arithmetic-too-long = a sum may have at most { $most } signs and brackets
arithmetic-no-value = `{ $text }` has no value: its units do not go together, or it divides by 0

## Generated captions of floods

flood-submissions = By { $time }, { $count } more apps have been submitted, and no container has started or ended.
flood-no-change = Up to { $time }, no container starts or ends.
flood-grows = Heartbeats grant what { $who } asks for: the use grows from { $from } [@end|to { $to }] by { $time }.
flood-takes-over = What { $other } frees goes to { $who }, whose use grows from { $from } [@end|to { $to }] by { $time }.
flood-turns-over = As the containers of { $who } end, others take their place: the use is { $to } at { $time }.
flood-preempted = Preemption takes { $who } from { $from } [@end|down to { $to }] by { $time }.
flood-shrinks = Containers end, and { $who } goes from { $from } [@end|down to { $to }] by { $time }.
flood-then-waits = {" "}The rest waits: { $cause }.

## Flaws

flaws-tie-off-stage = “{ $word }” is tied to something that is not on stage as it is said
flaws-line-through = a line strikes through “{ $text }”
flaws-overlaps = "{ $text }" overlaps "{ $other }"

## The stage

holding-lit = lit:
chamber-gate = gate
weighing-by-the-record = holds, by the record,
weighing-not-counted = not counted
record-card = the queue’s record
record-attempts = attempts
record-holds = holds
steps-gather = gather
steps-cut = cut
steps-bound = bound
steps-stretch = stretch
steps-in-all = { $size } in all
steps-not-asking = held by those who do not ask
steps-up-to-capacity = up to the capacity
bounds-cap = { $capacity } × { $factor }
bounds-floor = { $percent }% of { $current }
from-capacity-round = round up
from-capacity-factor = × user-limit-factor { $factor }
from-capacity-of = { $percent }% of the cluster
from-capacity-one-cell = , but at least one cell
from-capacity-share = the share, which is less

## narration

narration-refresh-changes-one = A refresh takes { $queue }’s { $setting } from { $from } to *{ $to }*.
narration-refresh-changes-several = Among other changes, a refresh takes { $queue }’s { $setting } from { $from } to *{ $to }*.

## am-limits

am-limits-of-user = user AM limit
am-limits-of-queue = queue AM limit

## operator/explain/finding

basis-seen = seen
basis-worked-out = worked out
basis-simulated = simulated

## operator/explain/answer

answer-and-more = { $named } and { $more } more
answer-outlook = { $app }: { $notes }
answer-what-next = What happens next
answer-assumed = The simulation assumes
answer-apps = { $count } apps
answer-for-one = For { $name }: { $reason }
answer-one-of = It is one of: { $codes }.
answer-likely = That is likely, not certain. It may also be: { $codes }.
answer-store-is-mutable = This cluster keeps its configuration in a mutable store. To apply the plan:
answer-patch-and-refresh = To apply it, change your file (--patch FILE writes the patch), and run:
answer-edit-and-refresh = To apply it, set these in capacity-scheduler.xml, and run:
answer-site-first = The yarn.resourcemanager settings go in yarn-site.xml, before the command below.
answer-site-and-restart = These go in yarn-site.xml. With a mutable store, the ResourceManager reads that at its next start or change of the queues.

## operator/explain/observed

observed-most-free = no node has more than { $limit } free
observed-out-of = out of { $limit }
observed-limit = and the limit is { $limit }
observed-asks = it asks for { $size }
observed-in-use = { $used } in use
observed-no-nodes = No node is running{ $place }, so there is nothing to give
observed-parallel-apps = As many apps already run as max-parallel-apps allows
observed-queue-am-limit = Its AM would pass the queue's AM limit{ $place }
observed-user-am-limit = Its AM would pass the user's AM limit{ $place }
observed-queues-maximum = It would pass the queue's maximum{ $place }
observed-maximum-of = It would pass the maximum of { $whose }{ $place }
observed-user-limit = The user is above the user limit{ $place }
observed-cluster-full = The cluster is full{ $place }
observed-no-room = No node has room{ $place }
observed-other-resource = A resource other than memory and vcores has run out{ $place }
observed-not-activated = It is not activated, so an AM limit holds it, and this does not show which
observed-nothing-holds = No limit in these figures holds it
observed-undecided = These figures do not show what holds it
observed-because = { $cause }: { $figures }.
observed-the-size = the request's size
observed-the-use = what is in use
observed-the-limit = the limit

## operator/explain/present

present-list-is-partial = None of the listed apps waits, but the list is partial, so others may.
present-apps-failed = Apps that have failed: { $apps }. Ask about one with --app.
present-does-not-say = This reply does not say what is pending.
present-nothing-pending = Nothing is pending, so no app is waiting.
present-something-pending = Requests are pending. The reply of /apps would name the apps.
present-waiting-of-listed = Apps waiting: { $named } of the { $all } that are listed. The list is partial.
present-apps-waiting = Apps waiting: { $waiting } of { $all }.
present-apps-without-am = Apps without an AM: { $count }.{" "}
present-neither-active = It counts as neither active nor pending in /scheduler, which only that limit brings about.
present-containers = about { $count } more containers{ $on_label }
present-waits-for = It runs, and waits for { $wanted }.{" "}
present-look-again = The request may be new, or tied to certain nodes. Look again in a moment.
present-if-they-ask = A further request would wait.{" "}
present-of-limit = , within the user limit of { $limit }
present-holds = The user holds { $held }{ $limit }.
accounts-list-is-partial = The list of apps is partial: the cluster has { $unlisted_mb } MB in use and { $unlisted_requests } requests pending that no listed app accounts for. It may be filtered, hidden by ACLs, or of another moment. Save /ws/v1/cluster/apps?states=ACCEPTED,RUNNING as an admin.

## operator/explain/past

past-waited-from = The log has it waiting for its AM from { $from } to { $to }, { $all } in all.
past-waits-to-the-end = The log has it waiting for its AM from { $from } to its own end, { $all } later.
past-waited-until-killed = The log has it waiting for its AM from { $from } until it was killed or failed at { $to }, { $all } in all.
past-not-activated = {" "}It was not yet activated.
past-activated = {" "}It had been activated.
past-none-waited = At { $time } the log has no app waiting for its AM.
past-apps-waited = Apps waiting for their AM at { $time }, by the log: { $waiting }.
past-waited = { $app } ({ $wait } from { $time })
past-longest-waits = The longest waits for an AM that ended: { $waits }. Ask about one with --at.

## operator/explain/question

question-samples = These apps are samples, since the input has none of its own. Try yours with --queue, --am and --tasks.
question-stock-settings = No configuration was given, so Hadoop's stock one is assumed: one queue with the whole cluster, an AM percent of 0.1 and a user-limit-factor of 1, with no other app running.
question-asynchronous = The scheduler is asynchronous, as Hadoop 3.5.0's is unless configured otherwise; see --hadoop.
question-log-also-says = The log also says: { $reason }
question-try-the-job = To see how many executors fit, run this again with --nodes, such as --nodes 6x16g, and with your capacity-scheduler.xml or a snapshot if you have one.
question-executors-granted = Its AM has been granted { $granted } of the { $asked } executors that it asks for.
question-executors = The job gets { $granted } of the { $asked } executors that it asks for.
question-executors-by-memory = By memory and vcores alone, { $granted } of { $asked } executors fit. Its other resources decide the rest.
question-no-what-if = the cluster cannot be simulated, so there is no plan: { $cause }
question-one-replay = This is one replay of the log. `yarnscope compare` gives a range, from several.
question-no-plan-for-a-miss = There is no plan, since the replay does not reproduce the log: { $miss }.
question-maximum-allocation = No yarn-site.xml was given. Hadoop's default maximum allocation of 8192 MB and 4 vcores would reject this job, so it is assumed to be the largest node: { $memory_mb } MB and { $vcores } vcores.
question-keep-names-nothing = --keep `{ $pattern }` matches no setting that a plan could change

## operator/explain/what_if

what-if-task-time = A task or an app with no time of its own runs for { $time }; see --task-time.
what-if-other-verdict = The simulation holds it at { $code } instead, so it can forecast nothing for this app.
what-if-no-wait = The simulation does not reproduce this wait, so it can forecast nothing for this app.

## operator/evidence

intake-not-used = not used: { $names }
evidence-no-scene = { $name } holds no scene, scheduler configuration, snapshot or ResourceManager's log
evidence-try-explain = `yarnscope explain` reads messages and single replies too

## host/http

http-no-certificate = { $path } holds no certificate in PEM
http-convert-to-pem = convert it with `openssl x509 -inform der -in FILE`, or `keytool -list -rfc -keystore FILE`

## operator/replay/fit

fit-starts-what-never-did = in { $queue } an app had no AM after { $seen }, and the replay starts it after { $replayed }
fit-misses-worst-wait = the worst wait for an AM in { $queue } was { $seen }, and the replay has { $replayed }

## Bets

bet-right = Right. { $reply }
bet-wrong = No: it is “{ $answer }”. { $reply }
bet-no-question = these choices follow no Ask
bet-count = a bet has 2 to { $most } choices
bet-not-one-right = { $count } of these choices come true, and exactly one must
bet-judged-at = they are judged at { $t_ms } ms: at the next Reveal, or else at the next caption
what-if-number-words = zero two three four five six seven eight nine ten twelve thirteen twice doubles half third quarter tenth exactly

## Knobs

knob-unknown = there is no setting `{ $name }` here
knob-bad-range = `{ $written }` needs a range with two values or more, such as 5..50
knob-on = on
knob-off = off

## Playing

quiz-title = You are the scheduler: { $number } of { $count }
quiz-offer = Node { $node } has { $free } free, and { $user } asks for { $size }. What do you do?
quiz-grant = Grant
quiz-wait = Must wait
quiz-passes = No gate stops it. { $gate }: { $numbers }.
quiz-fails = This gate stops it. { $gate }: { $numbers }.
quiz-score = You decided as Hadoop does in { $right } of { $count }.
gains-more-jobs =
    { $jobs ->
        [one] { $name } finishes one more job
       *[other] { $name } finishes { $jobs } more jobs
    }
gains-fewer-jobs =
    { $jobs ->
        [one] { $name } finishes one job fewer
       *[other] { $name } finishes { $jobs } jobs fewer
    }
gains-more-containers =
    { $count ->
        [one] { $name } gets one more container
       *[other] { $name } gets { $count } more containers
    }
gains-fewer-containers =
    { $count ->
        [one] { $name } gets one container fewer
       *[other] { $name } gets { $count } containers fewer
    }
gains-cut-short =
    { $cut ->
        [one] { $name } loses a running container
       *[other] { $name } loses { $cut } running containers
    }
gains-waits-less = { $name } waits { $time } less
gains-waits-longer = { $name } waits { $time } longer
gains-does-better = { $name } is better off
gains-does-worse = { $name } is worse off
gains-mixed = some of { $name }’s jobs gain and others lose
gains-and-others = { $clause } (and { $others } more)
gains-gain-but-loss = { $gain }, but { $loss }.
gains-only-gain = { $gain }, and nobody loses.
gains-only-loss = { $loss }, and nobody gains.
gains-others-same = The jobs that were there fare the same.
gains-containers = containers { $from } → { $to }
gains-containers-hint = Granted, and neither preempted nor lost.
gains-finished = jobs finished { $from } → { $to }
challenge-needs = a challenge needs 1 to { $most } goals, as many knobs, and a par from 1 to its number of knobs
challenge-twice = this run already has a challenge
challenge-starts-solved = every goal is met before any knob is turned
challenge-solution-misses = the solution misses a goal: `{ $when }`
challenge-over-par = the solution turns { $changes } knobs, and the par is { $par }
challenge-no-knob = `{ $name }` is not one of this challenge’s knobs
challenge-out-of-range = { $name } must be from { $least } to { $most }, and is { $value }
challenge-falls-to-ends = dragging every knob to its end solves this challenge
challenge-strays = Only the challenge’s knobs count, and not: { $names }
challenge-solved =
    { $changes ->
        [one] Solved in 1 change. Par is { $par }.
       *[other] Solved in { $changes } changes. Par is { $par }.
    }
challenge-unsolved = Goals met at the end: { $met } of { $count }. Par, in knobs turned, is { $par }.
challenge-unknown = there is no challenge `{ $wanted }`; this story has { $count }
booth-invitation = Your turn:
mark-no-challenge = { $name } has no `Challenge`
mark-which-challenge = say which challenge this answers, with --challenge
mark-not-all-solved = answers that solve it: { $solved } of { $count }

## The light player

viewer-too-costly = this link asks for a long simulation, which only the laboratory runs

## Articles

article-not-a-time = a time is a number of seconds from 0 to { $most }
article-not-a-field = each line of a figure is `name: value`
article-unknown-field = a figure has no `{ $key }`
article-field-twice = this figure already has a `{ $key }`
article-no-span = the story has no chapter or section `{ $span }`
article-empty-span = the story shows nothing there; give a `shot` to show the run anyway
article-not-a-choice = a choice is `words | condition | reply`, and the reply may be left out
article-no-scene = this figure names no `scene`
article-span-with-shot = a span has shots of its own; with a `shot`, name a `run`
article-needs-shot = `{ $key }` needs a `shot`
article-private-character = an article cannot hold the characters U+E000 and U+E001
article-too-many = an article has at most { $figures } figures, and { $parts } values and images
article-open-if = each `if` needs one `end` in its own paragraph and emphasis, with at most one `else` and no other `if` between
article-unsafe-link = a link must be to http, https, mailto or a place on the site
article-remote-image = write an image as `![words](file)`, with a file of your own: the page asks nothing of any other host
article-escape-brace = put a backslash before a brace that is only a brace
article-no-figure = a value needs a figure to come from, and this article has none
article-no-knob = `{ $name }` is not among the knobs of the figure above
article-no-title = an article starts with a title, such as `# What capacity limits`
