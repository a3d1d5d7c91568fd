" Parlance and coNCePTuaL programs.
" Generated from the lexer's keywords; build the target update-editors to renew it.

if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax sync fromstart

syntax match ncptlOperator '\v([.][.][.]|[*][*]|[<][<]|[>][>]|[<][>]|[<][=]|[>][=]|[/]\\|\\[/]|[+]|[-]|[*]|[/]|[&]|[|]|[=]|[<]|[>])'
syntax match ncptlNumber '\v[0-9]+([.][0-9]+)?(([kmg]|e[0-9]+)?(st|nd|rd|th)|[kmgt]|e[0-9]+)?'
syntax match ncptlVariable '\v[a-z][a-z0-9_]*'
syntax match ncptlPredeclared '\v(num_tasks|elapsed_usecs|bytes_sent|bytes_received|total_bytes|msgs_sent|msgs_received|total_msgs|bit_errors)>'
syntax match ncptlUnit '\v%([a-z0-9_)]\s)@16<=(floats|float|doubles|double|percent|nanoseconds|nanosecond)>((\s*[-+*/<>=&|,)}]|\s+(is|are|bit|bits|byte|bytes|halfword|halfwords|word|words|integer|integers|doubleword|doublewords|quadword|quadwords|page|pages|kilobyte|megabyte|gigabyte|microseconds|microsecond|milliseconds|millisecond|seconds|second|minutes|minute|hours|hour|days|day|divides|mod|xor|be|such|as|in|nanoseconds|nanosecond)>))@!'
syntax match ncptlKeyword '\v(across)>(\s+(task|tasks|all)>)@='
syntax match ncptlKeyword '\v%("\sis\s)@16<=(known)>'
syntax match ncptlKeyword '\v%(using the\s)@16<=(product)>'
syntax match ncptlFunction '\v(node_of|node_count)>(\s*[(])@='
syntax match ncptlControl '\v(until)>(\s*")@='
syntax match ncptlKeyword '\v(named)>(\s*")@='
syntax match ncptlVerb '\v(gathers|gather|scatters|scatter|exchanges|exchange|scans|scan|expects|expect)>(\s+[a-z0-9(])@=(\s+(is|are|it|them|its|their|touches|touch|awaits|await|computes|compute|executes|execute|logs|log|multicasts|multicast|outputs|output|receives|receive|reduces|reduce|resets|reset|restores|restore|sends|send|sleeps|sleep|stores|store|synchronizes|synchronize|buffer|buffers|completion|completions|message|messages|processor|processors|result|results|task|tasks|repetitions|repetition|times|time|bit|bits|byte|bytes|halfword|halfwords|word|words|integer|integers|doubleword|doublewords|quadword|quadwords|page|pages|kilobyte|megabyte|gigabyte|microseconds|microsecond|milliseconds|millisecond|seconds|second|minutes|minute|hours|hour|days|day|divides|even|mod|odd|xor|assert|be|but|for|greater|if|less|let|otherwise|plus|synchronization|than|then|warmup|where|while|backend|comes|declares|default|language|require|version|all|assigned|group|other|random|such|unsuspecting|who|aligned|asynchronously|current|data|memory|misaligned|nonunique|region|sized|stride|synchronously|tag|touching|unaligned|unique|using|verification|absolute|aggregates|arithmetic|counters|deviation|final|geometric|harmonic|histogram|maximum|mean|median|minimum|percentile|standard|sum|value|variance|and|as|from|in|into|of|or|that|to|with|without)>)@!'
syntax match ncptlControl '\v(define|pattern|perform)>(\s+[a-z0-9(])@=(\s+(is|are|it|them|its|their|touches|touch|awaits|await|computes|compute|executes|execute|logs|log|multicasts|multicast|outputs|output|receives|receive|reduces|reduce|resets|reset|restores|restore|sends|send|sleeps|sleep|stores|store|synchronizes|synchronize|buffer|buffers|completion|completions|message|messages|processor|processors|result|results|task|tasks|repetitions|repetition|times|time|bit|bits|byte|bytes|halfword|halfwords|word|words|integer|integers|doubleword|doublewords|quadword|quadwords|page|pages|kilobyte|megabyte|gigabyte|microseconds|microsecond|milliseconds|millisecond|seconds|second|minutes|minute|hours|hour|days|day|divides|even|mod|odd|xor|assert|be|but|for|greater|if|less|let|otherwise|plus|synchronization|than|then|warmup|where|while|backend|comes|declares|default|language|require|version|all|assigned|group|other|random|such|unsuspecting|who|aligned|asynchronously|current|data|memory|misaligned|nonunique|region|sized|stride|synchronously|tag|touching|unaligned|unique|using|verification|absolute|aggregates|arithmetic|counters|deviation|final|geometric|harmonic|histogram|maximum|mean|median|minimum|percentile|standard|sum|value|variance|and|as|from|in|into|of|or|that|to|with|without)>)@!'
syntax match ncptlKeyword '\v(exclusively|grouped|by|below|above|at|most|least|within)>(\s+[a-z0-9(])@=(\s+(is|are|it|them|its|their|touches|touch|awaits|await|computes|compute|executes|execute|logs|log|multicasts|multicast|outputs|output|receives|receive|reduces|reduce|resets|reset|restores|restore|sends|send|sleeps|sleep|stores|store|synchronizes|synchronize|buffer|buffers|completion|completions|message|messages|processor|processors|result|results|task|tasks|repetitions|repetition|times|time|bit|bits|byte|bytes|halfword|halfwords|word|words|integer|integers|doubleword|doublewords|quadword|quadwords|page|pages|kilobyte|megabyte|gigabyte|microseconds|microsecond|milliseconds|millisecond|seconds|second|minutes|minute|hours|hour|days|day|divides|even|mod|odd|xor|assert|be|but|for|greater|if|less|let|otherwise|plus|synchronization|than|then|warmup|where|while|backend|comes|declares|default|language|require|version|all|assigned|group|other|random|such|unsuspecting|who|aligned|asynchronously|current|data|memory|misaligned|nonunique|region|sized|stride|synchronously|tag|touching|unaligned|unique|using|verification|absolute|aggregates|arithmetic|counters|deviation|final|geometric|harmonic|histogram|maximum|mean|median|minimum|percentile|standard|sum|value|variance|and|as|from|in|into|of|or|that|to|with|without)>)@!'
syntax match ncptlFunction '\v%((pattern|perform)\s)@16<=[a-z][a-z0-9_]*(\s*[(])@='
syntax match ncptlOperator '\v(divides|even|mod|not|odd|xor)>'
syntax match ncptlFunction '\v(abs|cbrt|ceiling|factor10|file_data|floor|knomial_child|knomial_children|knomial_parent|log10|max|mesh_coordinate|mesh_distance|mesh_neighbor|min|processor_of|random_gaussian|random_pareto|random_poisson|random_uniform|real|root|round|sqrt|static_file_data|task_of|tree_child|tree_parent)>'
syntax match ncptlUnit '\v(bit|bits|byte|bytes|halfword|halfwords|word|words|integer|integers|doubleword|doublewords|quadword|quadwords|page|pages|kilobyte|megabyte|gigabyte|microseconds|microsecond|milliseconds|millisecond|seconds|second|minutes|minute|hours|hour|days|day)>'
syntax match ncptlVerb '\v(touches|touch|awaits|await|computes|compute|executes|execute|logs|log|multicasts|multicast|outputs|output|receives|receive|reduces|reduce|resets|reset|restores|restore|sends|send|sleeps|sleep|stores|store|synchronizes|synchronize|assigned)>'
syntax match ncptlControl '\v(repetitions|repetition|assert|each|for|if|let|otherwise|then|where|while|require)>'
syntax match ncptlKeyword '\v(a|an|is|are|it|them|its|their|buffer|buffers|completion|completions|message|messages|processor|processors|result|results|task|tasks|times|time|be|but|greater|less|plus|synchronization|than|warmup|backend|comes|declares|default|language|version|all|group|my|other|random|such|unsuspecting|who|aligned|asynchronously|current|data|memory|misaligned|nonunique|region|sized|stride|synchronously|tag|touching|unaligned|unique|using|verification|absolute|aggregates|arithmetic|counters|deviation|final|geometric|harmonic|histogram|maximum|mean|median|minimum|percentile|standard|sum|value|variance|and|as|from|in|into|of|or|that|the|to|with|without)>'
syntax match ncptlFunction '\v(bit|bits)>(\s*[(])@='
syntax match ncptlComment /#.*/ contains=ncptlTodo,@Spell
syntax keyword ncptlTodo contained TODO FIXME XXX
syntax region ncptlString start=/"/ skip=/\\./ end=/"/ contains=ncptlEscape
syntax match ncptlEscape contained /\\./

highlight default link ncptlTodo Todo
highlight default link ncptlEscape SpecialChar
highlight default link ncptlComment Comment
highlight default link ncptlString String
highlight default link ncptlNumber Number
highlight default link ncptlKeyword Keyword
highlight default link ncptlControl PreProc
highlight default link ncptlVerb Special
highlight default link ncptlUnit Type
highlight default link ncptlFunction Function
highlight default link ncptlVariable NONE
highlight default link ncptlPredeclared Identifier
highlight default link ncptlOperator Operator

let b:current_syntax = 'ncptl'
