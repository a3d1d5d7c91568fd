// The syntax of the language; docs/language.md gives the meaning.
//
//     program = {declaration ["."]} {chain ["."]}
//
// That rule is in compiler/syntax/parse.cpp, which calls `declaration` and `chain` in turn. Because periods are
// optional, having it here would let prediction look for some reading in which a sentence ends early, and the language
// says that the innermost open construct takes a token if it can.
//
// Every choice is made on one token or two. That keeps parsing linear, and it means that the first token that cannot be
// right is the one reported. The one ambiguity is OTHERWISE, which goes to the nearest IF.
parser grammar ParlanceParser;

options { tokenVocab = ParlanceLexer; }

declaration
  : REQUIRE LANGUAGE VERSION version=STRING
  | name=NAME IS description=STRING AND COMES FROM longName=STRING OR shortName=STRING WITH DEFAULT value
  | THE BACKEND DECLARES code=STRING
  | DEFINE PATTERN name=NAME OPEN_PAREN (parameters+=NAME (COMMA parameters+=NAME)*)? CLOSE_PAREN AS body
  ;

// Statements

chain: steps+=step (THEN steps+=step)*;
step: simple | block | forEach | loop | let | branch | assertion | perform;
body: step;

block: OPEN_BRACE chain? CLOSE_BRACE;
forEach: FOR EACH name=NAME IN ranges body;
loop
  : FOR (AT MOST)? amount=value
    ( REPETITIONS (warmups until? | until warmups?)?
    | amountUnit=timeUnit (PLUS warmup=value WARMUP warmupUnit=timeUnit barrier?)?
    ) body
  ;
warmups: PLUS value WARMUP REPETITIONS barrier?;
until: OR UNTIL STRING IS KNOWN TO value PERCENT;
barrier: AND A SYNCHRONIZATION;
let: LET bindings+=binding (AND bindings+=binding)* WHILE body;
binding: name=NAME BE (value | tasks | randomTask);
randomTask
  : A RANDOM TASK
    ( OTHER THAN excluded=value
    | (LESS THAN below=value | GREATER THAN above=value | IN interval) (BUT NOT excluded=value)?
    )?
  ;
branch: IF condition THEN taken=body (OTHERWISE notTaken=body)?;
assertion: ASSERT THAT claim=STRING WITH condition;
perform: PERFORM NAME OPEN_PAREN values? CLOSE_PAREN;

tasks
  : ALL (other=OTHER TASK | TASK variable=NAME?)
  | TASK (GROUP group=NAME | variable=NAME SUCH THAT condition | ranges | value)
  ;

simple
  : tasks (GROUPED BY key=value)?
    ( timing=(SYNCHRONOUSLY | ASYNCHRONOUSLY)? (send | receive | rooted | exchange | reduce | scan | synchronize)
    | await
    | output
    | log
    | expect
    | delay
    | touch
    | assign
    | fixedAction
    )
  ;

synchronize: SYNCHRONIZES label?;
await: AWAITS COMPLETION (OF STRING)?;
fixedAction: COMPUTES AGGREGATES | (RESETS | STORES | RESTORES) ITS COUNTERS;
delay: (COMPUTES | SLEEPS) FOR value timeUnit;
assign: IS ASSIGNED TO (PROCESSOR value | A RANDOM PROCESSOR);
touch: TOUCHES (region | ALL MESSAGE BUFFER | THE CURRENT MESSAGE BUFFER | MESSAGE BUFFER value);
region
  : (items=value itemType=dataType OF)? A (size=value unit | sizeType=dataType SIZED)? MEMORY REGION
    (times=value TIMES)? (WITH (STRIDE stride=value strideType=dataType | random=RANDOM STRIDE))?
  ;

// Messages

// NAMED and USING THE are taken wherever a writer is likely to put them. Analysis refuses a second one.
send: SENDS message label? (FROM place label?)? TO unsuspecting=UNSUSPECTING? tasks label? changes?;
receive: RECEIVES message label? (INTO place label?)? FROM tasks label?;
rooted: (MULTICASTS | GATHERS | SCATTERS) message label? (FROM place label?)? TO tasks label?;
exchange: EXCHANGES message label? (FROM place label?)?;
reduce
  : REDUCES
    ( AND SCATTERS input=operands
    | input=operands (TO (result=operands | tasks combiner? label? outcome?))?
    )
  ;
scan: EXCLUSIVELY? SCANS operands;

changes
  : WHO RECEIVES IT timing=(SYNCHRONOUSLY | ASYNCHRONOUSLY)? (AS article=A? reuse? alignment? MESSAGE)? handling? tag?
    label? (INTO place label?)?
  ;
outcome: WHO RECEIVES THE RESULT (AS elements)? handling? tag? (INTO place)?;

message: count reuse? layout? MESSAGE handling? tag?;
operands: elements (combiner handling? | handling combiner?)? tag? label? (FROM place combiner? label?)?;
elements: count reuse? alignment? (dataType | FLOATS | DOUBLES);
combiner: USING THE (SUM | PRODUCT | MINIMUM | MAXIMUM);
label: NAMED STRING;
count: A | value;
reuse: UNIQUE | NONUNIQUE;

// An optional size, then an optional alignment. They begin alike, and the word after the unit tells which it was.
layout
  : value unit (how=(ALIGNED | MISALIGNED) | alignment)?
  | dataType (how=(ALIGNED | MISALIGNED) | SIZED alignment?)
  | how=UNALIGNED
  ;
alignment: (value unit | dataType) (ALIGNED | MISALIGNED) | UNALIGNED;
handling: (WITH | WITHOUT) (DATA TOUCHING | VERIFICATION);
tag: USING TAG (value | STRING);
place: (offset=value unit INTO)? (BUFFER buffer=value | THE DEFAULT BUFFER);

dataType: BYTE | HALFWORD | WORD | INTEGER | DOUBLEWORD | QUADWORD | PAGE;
unit: BIT | BYTE | HALFWORD | WORD | INTEGER | DOUBLEWORD | QUADWORD | PAGE | KILOBYTE | MEGABYTE | GIGABYTE;
timeUnit: NANOSECONDS | MICROSECONDS | MILLISECONDS | SECONDS | MINUTES | HOURS | DAYS;

// Output and logs

output: (OUTPUTS | BACKEND EXECUTES) items+=item (AND items+=item)*;
item: phrase | value;
phrase: (THE VALUE OF)? STRING;

log: LOGS columns+=column (AND columns+=column)*;
column: measure AS phrase (WITH THE across+=statistic (AND THE? across+=statistic)* acrossTasks)?;
acrossTasks: ACROSS ALL? TASK;

expect: EXPECTS measure TO BE goal limit (AS STRING)?;
goal: UNDER | OVER | AT (MOST | LEAST) | WITHIN value PERCENT OF;
limit: THE statistic acrossTasks | value (PERCENT OF THE statistic acrossTasks)?;

// If PERCENTILE follows the value after THE, that value was the rank.
measure
  : EACH? logged=value
  | THE (logged=value (percentile=PERCENTILE summary)? | namedStatistic summary)
  | A HISTOGRAM OF THE? logged=value
  ;
summary: (AND THE? statistics+=statistic)* (OF THE?)? value;
statistic: namedStatistic | value PERCENTILE;
namedStatistic
  : (ARITHMETIC | HARMONIC | GEOMETRIC)? MEAN
  | MEDIAN (ABSOLUTE DEVIATION)?
  | STANDARD DEVIATION
  | VARIANCE | SUM | MINIMUM | MAXIMUM | FINAL
  ;

// Values. Loops instead of left recursion keep a long sum flat.

value: arms+=total (guards+=guard arms+=total)*;
guard: IF condition OTHERWISE;
total: terms+=product (signs+=(ADD | SUBTRACT | BITWISE_OR | XOR) terms+=product)*;
product: terms+=factor (signs+=(MULTIPLY | DIVIDE | MOD | SHIFT_LEFT | SHIFT_RIGHT | BITWISE_AND) terms+=factor)*;
factor
  : prefix=(POSITIVE | NEGATIVE | NOT) operand=factor
  | (leaf=(NUMBER | NAME) | leaf=MY TASK | base=enclosed) (power=POWER operand=factor)?
  ;
enclosed: OPEN_PAREN value CLOSE_PAREN | call | meshCall | fileCall;

// The number of arguments is checked afterwards, so that the message can name the function.
call
  : ( ABS | BIT | CBRT | CEILING | FACTOR10 | FLOOR | LOG10 | MAX | MIN | REAL | ROOT | ROUND | SQRT
    | TREE_PARENT | TREE_CHILD | KNOMIAL_PARENT | KNOMIAL_CHILD | KNOMIAL_CHILDREN
    | RANDOM_UNIFORM | RANDOM_GAUSSIAN | RANDOM_POISSON | RANDOM_PARETO | PROCESSOR_OF | TASK_OF
    | NODE_OF | NODE_COUNT
    ) OPEN_PAREN values? CLOSE_PAREN
  ;
meshCall
  : MESH_NEIGHBOR OPEN_PAREN shape COMMA value COMMA OPEN_PAREN offsets=values CLOSE_PAREN CLOSE_PAREN
  | (MESH_COORDINATE | MESH_DISTANCE) OPEN_PAREN shape (COMMA arguments=values)? CLOSE_PAREN
  ;
shape: OPEN_PAREN sides+=side (COMMA sides+=side)* CLOSE_PAREN;
side: value WRAP?;
fileCall
  : (FILE_DATA | STATIC_FILE_DATA) OPEN_PAREN strings+=STRING
    (COMMA numbers+=value (COMMA numbers+=value (COMMA strings+=STRING (COMMA strings+=STRING)?)?)?)? CLOSE_PAREN
  ;
values: list+=value (COMMA list+=value)*;

condition: parts+=conjunction (EITHER parts+=conjunction)*;
conjunction: parts+=test (BOTH parts+=test)*;
test
  : enclosedCondition
  | left=value
    ( relation=(EQUAL | NOT_EQUAL | BELOW | ABOVE | AT_MOST | AT_LEAST | DIVIDES) right=value
    | IS (parity=(EVEN | ODD) | negated=NOT? IN (ranges | interval))
    )
  ;
enclosedCondition: OPEN_CONDITION condition CLOSE_PAREN;
interval: OPEN_BRACKET first=value COMMA last=value CLOSE_BRACKET;

ranges: list+=range (COMMA list+=range)*;
range
  : OPEN_BRACE terms+=value
    ( (COMMA terms+=value)* (COMMA ELLIPSIS COMMA bound=value)?
    | generators+=generator+ (WHERE condition)?
    ) CLOSE_BRACE
  ;
generator: FOR EACH name=NAME IN ranges;
