# What Python and its libraries offer. replacements.go describes the keys, and shape.go the patterns.
functions:
  - use: $X in $S
    shapes: ["for $i, $v in $S { if [[$v == $X | $X == $v]] { return true; } } return false;"]
  - use: $S.index($X)
    shapes: ["for $i, $v in $S { if [[$v == $X | $X == $v]] { return $i; } } return -1;"]
  - use: any($C for $v in $S)
    shapes: ["for $i, $v in $S { if $C { return true; } } return false;"]
  - use: all($P($v) for $v in $S)
    shapes: ["for $i, $v in $S { if !$P($v) { return false; } } return true;"]
  - use: all($S)
    shapes: ["for $i, $v in $S { if !$v { return false; } } return true;"]
  - use: not any($C for $v in $S)
    shapes: ["for $i, $v in $S { if $C { return false; } } return true;"]
  - use: next(($v for $v in $S if $C), None)
    shapes: ["for $i, $v in $S { if $C { return $v; } } return null;"]
  - use: sum($S)
    shapes: ["$r = [[0 | 0.0]]; for $i, $v in $S { $r += $v; } return $r;"]
  - use: math.prod($S)
    since: "3.8"
    shapes: ["$r = [[1 | 1.0]]; for $i, $v in $S { $r *= $v; } return $r;"]
  - use: statistics.mean($S)
    shapes: ["return sum($S) / len($S);", "$r = [[0 | 0.0]]; for $i, $v in $S { $r += $v; } return $r / len($S);"]
  - use: max($S)
    shapes: ["$r = $S[0]; for $i, $v [[in $S | in $S[1:] | inrest $S]] { if [[$v > $r | $r < $v]] { $r = $v; } } return $r;"]
  - use: max($S, default=None)
    shapes: ["$r = null; for $i, $v in $S { if $r is null || $v > $r { $r = $v; } } return $r;"]
  - use: min($S, default=None)
    shapes: ["$r = null; for $i, $v in $S { if $r is null || $v < $r { $r = $v; } } return $r;"]
  - use: $P.join($S)
    shapes: ['$r = ""; for $i, $v in $S { if $i [[> 0 | != 0 | ]] { $r += $P; } $r += $v; } return $r;']
  - use: list(zip($S, $T))
    shapes: ["$r = []; for $i, $v in $S { $r.append(($v, $T[$i])); } return $r;"]
  - use: sorted()
    shapes: ["[[$n = $_; | ]] for $_ { for $_ { if $S[$a] > $S[$a + 1] { $S[$a], $S[$a + 1] = $S[$a + 1], $S[$a]; } } } [[return $S; | ]]"]
  - use: min($S)
    shapes: ["$r = $S[0]; for $i, $v [[in $S | in $S[1:] | inrest $S]] { if [[$v < $r | $r > $v]] { $r = $v; } } return $r;"]
  - use: max($A, $B)
    shapes: ["if $A [[> | >=]] $B { return $A; } return $B;", "if $A [[< | <=]] $B { return $B; } return $A;"]
  - use: min($A, $B)
    shapes: ["if $A [[< | <=]] $B { return $A; } return $B;", "if $A [[> | >=]] $B { return $B; } return $A;"]
  - use: abs($A)
    shapes: ["if $A < 0 { return -$A; } return $A;", "if $A [[> | >=]] 0 { return $A; } return -$A;"]
  - use: collections.Counter($S)
    shapes:
      - "$r = [[{} | dict()]]; for $i, $v in $S { $r[$v] = $r.get($v, 0) + 1; } return $r;"
      - "$r = [[{} | dict()]]; for $i, $v in $S { if $v in $r { $r[$v] += 1; } else { $r[$v] = 1; } } return $r;"
      - "$r = [[{} | dict()]]; for $i, $v in $S { if $v ! in $r { $r[$v] = 0; } $r[$v] += 1; } return $r;"
      - "$r = [[{} | dict()]]; for $i, $v in $S { if $v ! in $r { $r[$v] = 1; } else { $r[$v] += 1; } } return $r;"
      - "$r = [[collections. | ]]defaultdict(int); for $i, $v in $S { $r[$v] += 1; } return [[$r | dict($r)]];"
  - use: list(dict.fromkeys($S))
    since: "3.7"
    shapes:
      - "$r = []; for $i, $v in $S { if $v ! in $r { $r.append($v); } } return $r;"
      - "[[$t = set(); $r = []; | $r = []; $t = set();]] for $i, $v in $S { if $v ! in $t { [[$t.add($v); $r.append($v); | $r.append($v); $t.add($v);]] } } return $r;"
      - "[[$t = set(); $r = []; | $r = []; $t = set();]] for $i, $v in $S { if $v in $t { continue; } $t.add($v); $r.append($v); } return $r;"
  - use: itertools.chain.from_iterable($S)
    shapes:
      - "$r = []; for $i, $v in $S { [[$r.extend($v) | $r += $v]]; } return $r;"
      - "$r = []; for $i, $v in $S { for $j, $w in $v { $r.append($w); } } return $r;"
      - "for $i, $v in $S { [[for $j, $w in $v { yield $w; } | yield from $v;]] }"
      - "return [$w for $a in $s for $w in $a];"
  - use: reversed($S)
    shapes:
      - "$r = []; for $j, $a in range(len($S) - 1, -1, -1) { $r.append($S[$a]); } return $r;"
      - '$r = ""; for $i, $v in $S { $r = $v + $r; } return $r;'
      - "$r = []; for $i, $v in $S { $r.insert(0, $v); } return $r;"
  - use: itertools.batched($S, $N)
    since: "3.12"
    shapes: &chunks
      - "for $j, $a in range(0, len($S), $N) { yield $S[$a:$a + $N]; }"
      - "return [$S[$a:$a + $N] for $a in range(0, len($S), $N)];"
      - "$r = []; for $j, $a in range(0, len($S), $N) { $r.append($S[$a:$a + $N]); } return $r;"
    names: &chunk [chunk, chunks, chunked, batched, chunklist]
    needs: &cuts [islice|yield, for|while]
  - use: itertools.pairwise($S)
    since: "3.10"
    shapes: ["return [[zip($S, $S[1:]) | list(zip($S, $S[1:]))]];"]
    names: [pairwise]
    needs: [tee|yield]
  - use: itertools.accumulate($S)
    shapes: ["[[$t = 0; $r = []; | $r = []; $t = 0;]] for $i, $v in $S { $t += $v; $r.append($t); } return $r;"]
  - use: $S.removeprefix($P)
    since: "3.9"
    shapes: ["if $S.startswith($P) { return $S[len($P):]; } return $S;"]
  - use: $S.removesuffix($P)
    since: "3.9"
    shapes: ["if [[$P && | ]] $S.endswith($P) { return $S[:[[ | len($S)]] - len($P)]; } return $S;"]
  - use: $D.get($K, $X)
    shapes: ["if $K in $D { return $D[$K]; } return $X;"]
  - use: $A | $b
    since: "3.9"
    shapes: ["$r = [[$A.copy() | dict($A)]]; $r.update($b); return $r;"]
  - use: os.makedirs($P, exist_ok=True)
    shapes: ["if !os.path.[[exists | isdir]]($P) { os.makedirs($P); }"]
  - use: pathlib.Path($P).read_text()
    shapes: ['block open($P[[ | , "r"]]) as $f { return $f.read(); }']
  - use: pathlib.Path($P).read_text(encoding=$A)
    shapes: ['block open($P[[ | , "r"]], encoding=$A) as $f { return $f.read(); }']
  - use: pathlib.Path($P).read_bytes()
    shapes: ['block open($P, "rb") as $f { return $f.read(); }']
  - use: pathlib.Path($P).write_text($B)
    shapes: ['block open($P, "w") as $f { $f.write($B); }']
  - use: pathlib.Path($P).write_text($B, encoding=$A)
    shapes: ['block open($P, "w", encoding=$A) as $f { $f.write($B); }']
  - use: math.gcd($a, $b)
    shapes: ["while $b [[!= 0 | ]] { $a, $b = $b, $a % $b; } return $a;"]
    names: [gcd]
    needs: ["%"]
  - {use: math.factorial, names: [factorial], needs: ["*|*="]}
  - {use: statistics.median, names: [median], needs: [sorted|sort, "//"]}
  - {use: copy.deepcopy, names: [deepcopy, deepclone], needs: [$self, isinstance]}
  - {use: functools.lru_cache, names: [memoize, memoized, memo], needs: [def, in]}
  - {use: bisect.bisect_left, names: [binarysearch, bisect, bsearch], needs: [while, "//"]}
  - {use: urllib.parse.parse_qs, names: [parsequery, parsequerystring, parseqs], needs: [split, '"&"']}

  - {use: "more_itertools.chunked($S, $N)", from: [more-itertools], shapes: *chunks, names: *chunk, needs: *cuts}
  - {use: more_itertools.collapse, from: [more-itertools], names: [flatten, deepflatten], needs: [$self, isinstance]}
  - {use: "toolz.partition_all($N, $S)", from: [toolz], shapes: *chunks}
  - {use: toolz.groupby, from: [toolz], names: [groupby], needs: [for, append]}
  - {use: tenacity.retry, from: [tenacity], names: &retry [retry, withretry, withretries, retrywithbackoff], needs: &waits [except, for|while]}
  - {use: backoff.on_exception, from: [backoff], names: *retry, needs: *waits}
  - {use: django.utils.text.slugify, from: [django], names: [slugify], needs: [sub|replace]}
  - {use: slugify.slugify, from: [python-slugify], names: [slugify], needs: [sub|replace]}
  - {use: humanize.naturalsize, from: [humanize], names: [humansize, humanbytes, formatbytes, formatsize], needs: ["1024|1000|1024.0"]}
  - {use: dotenv.dotenv_values, from: [python-dotenv], names: [loadenv, loaddotenv, parseenv, readenv], needs: [split|partition, '"="']}
  - {use: packaging.version.Version, from: [packaging], names: [parseversion, compareversions], needs: [split, '"."']}

pipelines:
  - use: list($ES)
    shapes: ["$r = [[[] | list()]]; for $i, $v in $ES { $r.append($v); }"]
  - use: "[$E for $v in $ES]"
    shapes: ["$r = [[[] | list()]]; for $i, $v in $ES { $r.append($E); }"]
  - use: "[$E for $v in $ES if $C]"
    shapes: ["$r = [[[] | list()]]; for $i, $v in $ES { if $C { $r.append($E); } }"]
  - use: "[$E for $v in $ES if not ($C)]"
    shapes: ["$r = [[[] | list()]]; for $i, $v in $ES { if $C { continue; } $r.append($E); }"]
  - use: "[$E for $v in $ES for $w in $EK]"
    shapes: ["$r = [[[] | list()]]; for $i, $v in $ES { for _, $w in $EK { $r.append($E); } }"]
  - use: "[$mapped for $v in $ES if ($mapped := $E)]"
    since: "3.8"
    shapes: ["$r = [[[] | list()]]; for $i, $v in $ES { $mapped = $E; if $mapped { $r.append($mapped); } }"]
  - use: "{$E for $v in $ES}"
    shapes: ["$r = set(); for $i, $v in $ES { $r.add($E); }"]
  - use: "{$E for $v in $ES if $C}"
    shapes: ["$r = set(); for $i, $v in $ES { if $C { $r.add($E); } }"]
  - use: "{$EK: $E for $v in $ES}"
    shapes: ["$r = [[{} | dict()]]; for $i, $v in $ES { $r[$EK] = $E; }"]
  - use: "{$EK: $E for $v in $ES if $C}"
    shapes: ["$r = [[{} | dict()]]; for $i, $v in $ES { if $C { $r[$EK] = $E; } }"]
  - use: sum($E for $v in $ES)
    shapes: ["$r = [[0 | 0.0]]; for $i, $v in $ES { $r += $E; }"]
  - use: sum($E for $v in $ES if $C)
    shapes: ["$r = [[0 | 0.0]]; for $i, $v in $ES { if $C { $r += $E; } }"]
  - use: '"".join($E for $v in $ES)'
    shapes: ['$r = ""; for $i, $v in $ES { $r += $E; }']
  - use: any($C for $v in $ES)
    shapes: ["$r = false; for $i, $v in $ES { if $C { $r = true; break; } }"]
