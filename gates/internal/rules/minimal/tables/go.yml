# What Go and its libraries offer. replacements.go describes the keys, and shape.go the patterns.
# There are no pipelines: a loop is Go's idiom.
functions:
  - use: slices.Contains($S, $X)
    since: "1.21"
    over: list
    shapes: &contains
      - "for $i, $v in $S { if [[$v == $X | $X == $v]] { return true; } } return [[false | ]];"
      - "$r = [[false | zero]]; for $i, $v in $S { if [[$v == $X | $X == $v]] { $r = true; [[break; | ]] } } return $r;"
  - use: slices.Index($S, $X)
    since: "1.21"
    over: list
    shapes: &index ["for $i, $v in $S { if [[$v == $X | $X == $v]] { return $i; } } return -1;"]
  - use: slices.ContainsFunc($S, $f)
    since: "1.21"
    over: list
    shapes: ["for $i, $v in $S { if $f($v) { return true; } } return false;"]
  - use: slices.IndexFunc($S, $f)
    since: "1.21"
    over: list
    shapes: ["for $i, $v in $S { if $f($v) { return $i; } } return -1;"]
  - use: slices.ContainsFunc($S, …) with the test $C
    since: "1.21"
    over: list
    shapes: ["for $i, $v in $S { if $C { return true; } } return false;"]
  - use: slices.IndexFunc($S, …) with the test $C
    since: "1.21"
    over: list
    shapes: ["for $i, $v in $S { if $C { return $i; } } return -1;"]
  - use: min($A, $B)
    since: "1.21"
    shapes:
      - "if $A [[< | <=]] $B { return $A; } return $B;"
      - "if $A [[> | >=]] $B { return $B; } return $A;"
  - use: max($A, $B)
    since: "1.21"
    shapes:
      - "if $A [[> | >=]] $B { return $A; } return $B;"
      - "if $A [[< | <=]] $B { return $B; } return $A;"
  - use: min(max($X, $L), $H)
    since: "1.21"
    shapes:
      - "if $X < $L { return $L; } if $X > $H { return $H; } return $X;"
      - "if $X > $H { return $H; } if $X < $L { return $L; } return $X;"
  - use: slices.Max($S)
    since: "1.21"
    shapes: ["$r = $S[0]; for $i, $v [[in $S | in $S[1:] | inrest $S]] { if [[$v > $r | $r < $v]] { $r = $v; } } return $r;"]
  - use: slices.Min($S)
    since: "1.21"
    shapes: ["$r = $S[0]; for $i, $v [[in $S | in $S[1:] | inrest $S]] { if [[$v < $r | $r > $v]] { $r = $v; } } return $r;"]
  - use: slices.Reverse($S)
    since: "1.21"
    shapes:
      - "while $a, $b = 0, len($S) - 1; $a < $b; $a, $b = $a + 1, $b - 1 { $S[$a], $S[$b] = $S[$b], $S[$a]; } [[return $S; | ]]"
      - "while $a = 0; $a < len($S) / 2; $a++ { $b = $_; $S[$a], $S[$b] = $S[$b], $S[$a]; } [[return $S; | ]]"
  - use: slices.Reverse on slices.Clone($S)
    since: "1.21"
    over: list
    shapes:
      - "$r = $_; while $a = len($S) - 1; $a >= 0; $a-- { $r = append($r, $S[$a]); } return $r;"
      - "$r = $_; for $i, $v in $S { $r[len($S) - 1 - $i] = $v; } return $r;"
  - use: slices.Equal($S, $T)
    since: "1.21"
    over: list
    shapes: ["if len($S) != len($T) { return false; } for $i, $v in $S { if [[$v != $T[$i] | $T[$i] != $v]] { return false; } } return true;"]
  - use: slices.Clone($S)
    since: "1.21"
    over: list
    shapes: ["$r = make($_, len($S)); copy($r, $S); return $r;"]
  - use: maps.Clone($S)
    since: "1.21"
    over: map
    shapes: ["$r = $_; for $i, $v in $S { $r[$i] = $v; } return $r;"]
  - use: maps.Copy($D, $S)
    since: "1.21"
    over: map
    shapes: ["for $k, $v in $S { $D[$k] = $v; }"]
  - use: slices.Sorted(maps.Keys($S))
    since: "1.23"
    over: map
    shapes: ["$r = $_; for $i, $v in $S { $r = append($r, $i); } [[sort.Strings | sort.Ints | slices.Sort]]($r); return $r;"]
  - use: slices.Collect(maps.Keys($S))
    since: "1.23"
    over: map
    shapes: &keys ["$r = $_; for $i, $v in $S { $r = append($r, $i); } return $r;"]
  - use: slices.Collect(maps.Values($S))
    since: "1.23"
    over: map
    shapes: &values ["$r = $_; for $i, $v in $S { $r = append($r, $v); } return $r;"]
  - use: slices.Concat($S...)
    since: "1.22"
    over: list
    shapes: ["$r = $_; for $i, $v in $S { $r = append($r, $v...); } return $r;"]
  - use: cmp.Or($S...)
    since: "1.22"
    over: list
    shapes: ['for $i, $v in $S { if $v != "" { return $v; } } return "";']
  - use: cmp.Or($a, $b)
    since: "1.22"
    shapes: ['if $a == [["" | 0]] { return $b; } return $a;', 'if $a != [["" | 0]] { return $a; } return $b;']
  - use: new($x)
    since: "1.26"
    shapes: &pointer ["return &$x;"]
    over: parameter
  - use: strings.HasPrefix($S, $P)
    over: string
    shapes:
      - "return len($S) >= len($P) && $S[ [[0 | ]]:len($P)] == $P;"
      - "if [[len($S) < len($P) | len($P) > len($S)]] { return false; } return $S[ [[0 | ]]:len($P)] == $P;"
      - "if [[len($S) < len($P) | len($P) > len($S)]] { return false; } for $i, $v in $P { if [[$S[$i] != $v | $v != $S[$i] ]] { return false; } } return true;"
  - use: strings.HasSuffix($S, $P)
    over: string
    shapes:
      - "return len($S) >= len($P) && $S[len($S) - len($P):] == $P;"
      - "if [[len($S) < len($P) | len($P) > len($S)]] { return false; } return $S[len($S) - len($P):] == $P;"
  - use: strings.TrimPrefix($S, $P)
    shapes: ["if strings.HasPrefix($S, $P) { return $S[len($P):]; } return $S;"]
  - use: strings.TrimSuffix($S, $P)
    shapes: ["if strings.HasSuffix($S, $P) { return $S[:len($S) - len($P)]; } return $S;"]
  - use: strings.Contains($S, $P)
    over: string
    shapes:
      - "while $a = 0; $_; $a++ { if $S[$a:$a + len($P)] == $P { return true; } } return false;"
      - "return strings.Index($S, $P) [[>= 0 | != -1 | > -1]];"
  - use: math.Abs($A)
    over: number
    shapes: ["if $A < 0 { return -$A; } return $A;"]
  - use: slices.Sort($S)
    since: "1.21"
    shapes: &sorts
      - "[[$n = len($S); | ]] [[for $_ | while $_; $_; $_]] { while $_; $_; $_ { if $S[$a] > $S[$a + 1] { $S[$a], $S[$a + 1] = $S[$a + 1], $S[$a]; } } } [[return $S; | ]]"
  - {use: "sort.Slice($S, less)", shapes: *sorts}
  - use: strings.EqualFold($A, $B)
    shapes: ["return strings.ToLower($A) == strings.ToLower($B);"]
  - use: strings.Join($S, $P)
    shapes:
      - '$r = [["" | zero]]; for $i, $v in $S { if $i [[> | !=]] 0 { $r += $P; } $r += $v; } return $r;'
      - '$r = [["" | zero]]; for $i, $v in $S { $r += $v; if $i [[< | !=]] len($S) - 1 { $r += $P; } } return $r;'
      - "$r = $_; for $i, $v in $S { if $i [[> | !=]] 0 { $r.WriteString($P); } $r.WriteString($v); } return $r.String();"
  - use: strings.Repeat($x, $N)
    shapes: ['$r = ""; [[while $a = 0; $a < $N; $a++ | while range $N]] { $r += $x; } return $r;']
  - {use: strconv.Itoa, names: [itoa, inttostring, inttostr], needs: [for, "%", "10"]}
  - {use: strconv.Atoi, names: [atoi, parseint, stringtoint], needs: [for, '"0"', "10"]}
  - {use: slices.Chunk, since: "1.23", names: &chunk [chunk, chunks, chunkslice, chunkby, chunked], needs: &cuts [for, append, ":"], over: list}

  - {use: "slices.Contains($S, $X)", from: [golang.org/x/exp], over: list, shapes: *contains}
  - {use: "slices.Index($S, $X)", from: [golang.org/x/exp], over: list, shapes: *index}
  - {use: maps.Keys($S), from: [golang.org/x/exp], over: map, shapes: *keys}
  - {use: maps.Values($S), from: [golang.org/x/exp], over: map, shapes: *values}
  - {use: "lo.Contains($S, $X)", from: &lo [github.com/samber/lo], over: list, shapes: *contains}
  - {use: "lo.IndexOf($S, $X)", from: *lo, over: list, shapes: *index}
  - {use: lo.Keys($S), from: *lo, over: map, shapes: *keys}
  - {use: lo.Values($S), from: *lo, over: map, shapes: *values}
  - {use: lo.ToPtr($x), from: *lo, over: parameter, shapes: *pointer}
  - {use: ptr.To($x), from: [k8s.io/utils], over: parameter, shapes: *pointer}
  - {use: lo.Chunk, from: *lo, names: *chunk, needs: *cuts}
  - {use: lo.Uniq, from: *lo, names: [uniq, unique, uniquestrings, dedupe, dedup, deduplicate, distinct, removeduplicates], needs: [for, map, append]}
  - {use: lo.GroupBy, from: *lo, names: [groupby], needs: [for, map, append]}
  - {use: lo.Filter, from: *lo, over: list, shapes: ["$r = $_; for $i, $v in $S { if $f($v) { $r = append($r, $v); } } return $r;"]}
  - {use: lo.Map, from: *lo, over: list, names: [map, mapslice], needs: [for, range]}
  - {use: lo.Sum($S), from: *lo, over: list, shapes: ["$r = [[0 | zero]]; for $i, $v in $S { $r += $v; } return $r;"]}
  - {use: uuid.NewString, from: [github.com/google/uuid], names: [uuid, uuidv4, newuuid, generateuuid, genuuid], needs: [rand]}
  - {use: backoff.Retry, from: [github.com/cenkalti/backoff/v4, github.com/cenkalti/backoff/v5], names: &retry [retry, withretry, retrywithbackoff, withbackoff], needs: &waits [for, Sleep|After]}
  - {use: retry.Do, from: [github.com/avast/retry-go, github.com/avast/retry-go/v4], names: *retry, needs: *waits}
  - {use: humanize.Bytes, from: [github.com/dustin/go-humanize], names: [humanbytes, humansize, formatbytes, formatsize], needs: ["1024|1000|<<"]}
