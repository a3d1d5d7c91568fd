// The tokens of the language. The character stream (compiler/syntax/lexer.cpp) turns letters to lower case and every
// byte outside ASCII into DEL, so neither appears here.
//
// token_types.cmake reads the rules that consist of literals only: keep each on one line, with the spelling that
// diagnostics should use first.
lexer grammar ParlanceLexer;

tokens {
  // Given to symbols by compiler/syntax/disambiguate.cpp, from their neighbours.
  POSITIVE, NEGATIVE, WRAP, OPEN_CONDITION,

  // Given to names by compiler/syntax/unreserved.cpp, where no variable could stand. The verbs come first.
  GATHERS, SCATTERS, EXCHANGES, SCANS, EXCLUSIVELY, EXPECTS,
  GROUPED, BY, NAMED, FLOATS, DOUBLES, PRODUCT, ACROSS, UNDER, OVER, AT, MOST, LEAST, WITHIN, PERCENT, UNTIL, KNOWN,
  DEFINE, PATTERN, PERFORM, NANOSECONDS, NODE_OF, NODE_COUNT
}

// Synonyms are one token: nothing checks number or agreement.
A: 'a' | 'an';
IS: 'is' | 'are';
IT: 'it' | 'them';
ITS: 'its' | 'their';
TOUCHES: 'touches' | 'touch';
AWAITS: 'awaits' | 'await';
COMPUTES: 'computes' | 'compute';
EXECUTES: 'executes' | 'execute';
LOGS: 'logs' | 'log';
MULTICASTS: 'multicasts' | 'multicast';
OUTPUTS: 'outputs' | 'output';
RECEIVES: 'receives' | 'receive';
REDUCES: 'reduces' | 'reduce';
RESETS: 'resets' | 'reset';
RESTORES: 'restores' | 'restore';
SENDS: 'sends' | 'send';
SLEEPS: 'sleeps' | 'sleep';
STORES: 'stores' | 'store';
SYNCHRONIZES: 'synchronizes' | 'synchronize';
BUFFER: 'buffer' | 'buffers';
COMPLETION: 'completion' | 'completions';
MESSAGE: 'message' | 'messages';
PROCESSOR: 'processor' | 'processors';
RESULT: 'result' | 'results';
TASK: 'task' | 'tasks';
REPETITIONS: 'repetitions' | 'repetition';
TIMES: 'times' | 'time';

// Sizes
BIT: 'bit' | 'bits';
BYTE: 'byte' | 'bytes';
HALFWORD: 'halfword' | 'halfwords';
WORD: 'word' | 'words';
INTEGER: 'integer' | 'integers';
DOUBLEWORD: 'doubleword' | 'doublewords';
QUADWORD: 'quadword' | 'quadwords';
PAGE: 'page' | 'pages';
KILOBYTE: 'kilobyte';
MEGABYTE: 'megabyte';
GIGABYTE: 'gigabyte';

// Times
MICROSECONDS: 'microseconds' | 'microsecond';
MILLISECONDS: 'milliseconds' | 'millisecond';
SECONDS: 'seconds' | 'second';
MINUTES: 'minutes' | 'minute';
HOURS: 'hours' | 'hour';
DAYS: 'days' | 'day';

// Functions. They are keywords, so that `n (4)` can be a count and a size.
ABS: 'abs';
CBRT: 'cbrt';
CEILING: 'ceiling';
FACTOR10: 'factor10';
FILE_DATA: 'file_data';
FLOOR: 'floor';
KNOMIAL_CHILD: 'knomial_child';
KNOMIAL_CHILDREN: 'knomial_children';
KNOMIAL_PARENT: 'knomial_parent';
LOG10: 'log10';
MAX: 'max';
MESH_COORDINATE: 'mesh_coordinate';
MESH_DISTANCE: 'mesh_distance';
MESH_NEIGHBOR: 'mesh_neighbor';
MIN: 'min';
PROCESSOR_OF: 'processor_of';
RANDOM_GAUSSIAN: 'random_gaussian';
RANDOM_PARETO: 'random_pareto';
RANDOM_POISSON: 'random_poisson';
RANDOM_UNIFORM: 'random_uniform';
REAL: 'real';
ROOT: 'root';
ROUND: 'round';
SQRT: 'sqrt';
STATIC_FILE_DATA: 'static_file_data';
TASK_OF: 'task_of';
TREE_CHILD: 'tree_child';
TREE_PARENT: 'tree_parent';

// Operators
DIVIDES: 'divides';
EVEN: 'even';
MOD: 'mod';
NOT: 'not';
ODD: 'odd';
XOR: 'xor';

// Control
ASSERT: 'assert';
BE: 'be';
BUT: 'but';
EACH: 'each';
FOR: 'for';
GREATER: 'greater';
IF: 'if';
LESS: 'less';
LET: 'let';
OTHERWISE: 'otherwise';
PLUS: 'plus';
SYNCHRONIZATION: 'synchronization';
THAN: 'than';
THEN: 'then';
WARMUP: 'warmup';
WHERE: 'where';
WHILE: 'while';

// Declarations
BACKEND: 'backend';
COMES: 'comes';
DECLARES: 'declares';
DEFAULT: 'default';
LANGUAGE: 'language';
REQUIRE: 'require';
VERSION: 'version';

// Tasks
ALL: 'all';
ASSIGNED: 'assigned';
GROUP: 'group';
MY: 'my';
OTHER: 'other';
RANDOM: 'random';
SUCH: 'such';
UNSUSPECTING: 'unsuspecting';
WHO: 'who';

// Messages and memory
ALIGNED: 'aligned';
ASYNCHRONOUSLY: 'asynchronously';
CURRENT: 'current';
DATA: 'data';
MEMORY: 'memory';
MISALIGNED: 'misaligned';
NONUNIQUE: 'nonunique';
REGION: 'region';
SIZED: 'sized';
STRIDE: 'stride';
SYNCHRONOUSLY: 'synchronously';
TAG: 'tag';
TOUCHING: 'touching';
UNALIGNED: 'unaligned';
UNIQUE: 'unique';
USING: 'using';
VERIFICATION: 'verification';

// Logs
ABSOLUTE: 'absolute';
AGGREGATES: 'aggregates';
ARITHMETIC: 'arithmetic';
COUNTERS: 'counters';
DEVIATION: 'deviation';
FINAL: 'final';
GEOMETRIC: 'geometric';
HARMONIC: 'harmonic';
HISTOGRAM: 'histogram';
MAXIMUM: 'maximum';
MEAN: 'mean';
MEDIAN: 'median';
MINIMUM: 'minimum';
PERCENTILE: 'percentile';
STANDARD: 'standard';
SUM: 'sum';
VALUE: 'value';
VARIANCE: 'variance';

// Small words
AND: 'and';
AS: 'as';
FROM: 'from';
IN: 'in';
INTO: 'into';
OF: 'of';
OR: 'or';
THAT: 'that';
THE: 'the';
TO: 'to';
WITH: 'with';
WITHOUT: 'without';

// Symbols
ADD: '+';
SUBTRACT: '-';
MULTIPLY: '*';
DIVIDE: '/';
POWER: '**';
SHIFT_LEFT: '<<';
SHIFT_RIGHT: '>>';
BITWISE_AND: '&';
BITWISE_OR: '|';
EQUAL: '=';
NOT_EQUAL: '<>';
BELOW: '<';
ABOVE: '>';
AT_MOST: '<=';
AT_LEAST: '>=';
BOTH: '/\\';
EITHER: '\\/';
OPEN_PAREN: '(';
CLOSE_PAREN: ')';
OPEN_BRACE: '{';
CLOSE_BRACE: '}';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
COMMA: ',';
PERIOD: '.';
ELLIPSIS: '...';

NAME: [a-z] [a-z0-9_]*;
NUMBER: DIGITS ('.' DIGITS)? (MULTIPLIER? ('st' | 'nd' | 'rd' | 'th')? | 't');
STRING: '"' STRING_BODY '"';

BLANK: [ \t\n]+ -> skip;
COMMENT: '#' ~'\n'* -> skip;

// Mistakes are tokens too, so the lexer itself never fails.
TWO_MULTIPLIERS: DIGITS MULTIPLIER 't';
UNCLOSED_STRING: '"' STRING_BODY '\\'?;
STRAY: .;

fragment DIGITS: [0-9]+;
fragment MULTIPLIER: [kmg] | 'e' DIGITS;
fragment STRING_BODY: (~["\\] | '\\' .)*;
