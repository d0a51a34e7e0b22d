# What JavaScript and its libraries offer. replacements.go describes the keys, and shape.go the patterns.
functions:
  - use: $S.includes($X)
    since: "2016"
    over: list
    shapes:
      - "for $i, $v in $S { if [[$v == $X | $X == $v]] { return true; } } return false;"
      - "$r = false; for $i, $v in $S { if [[$v == $X | $X == $v]] { $r = true; [[break; | ]] } } return $r;"
      - "return $S.indexOf($X) [[!= -1 | > -1 | >= 0]];"
  - use: $S.indexOf($X)
    over: list
    shapes: ["for $i, $v in $S { if [[$v == $X | $X == $v]] { return $i; } } return -1;"]
  - use: $S.findIndex($v => $C)
    since: "2015"
    over: list
    shapes: ["for $i, $v in $S { if $C { return $i; } } return -1;"]
  - use: $S.find($v => $C)
    since: "2015"
    over: list
    shapes: ["for $i, $v in $S { if $C { return $v; } } [[return null; | ]]"]
  - use: $S.some($v => $C)
    over: list
    shapes: ["for $i, $v in $S { if $C { return true; } } return false;"]
  - use: $S.every($v => $P($v))
    over: list
    shapes: ["for $i, $v in $S { if !$P($v) { return false; } } return true;"]
  - use: $S.every($v => !($C))
    over: list
    shapes: ["for $i, $v in $S { if $C { return false; } } return true;"]
  - use: Math.max($A, $B)
    shapes: ["if $A [[> | >=]] $B { return $A; } return $B;", "if $A [[< | <=]] $B { return $B; } return $A;"]
    over: number
  - use: Math.min($A, $B)
    shapes: ["if $A [[< | <=]] $B { return $A; } return $B;", "if $A [[> | >=]] $B { return $B; } return $A;"]
    over: number
  - use: Math.abs($A)
    over: number
    shapes: ["if $A < 0 { return -$A; } return $A;", "if $A [[> | >=]] 0 { return $A; } return -$A;"]
  - use: Math.max(...$S)
    since: "2015"
    shapes: ["$r = [[$S[0] | -Infinity]]; for $i, $v [[in | inrest]] $S { if $v > $r { $r = $v; } } return $r;"]
  - use: Math.min(...$S)
    since: "2015"
    shapes: ["$r = [[$S[0] | Infinity]]; for $i, $v [[in | inrest]] $S { if $v < $r { $r = $v; } } return $r;"]
  - use: "[...new Set($S)]"
    since: "2015"
    shapes:
      - "$r = []; for $i, $v in $S { if [[!$r.includes($v) | $r.indexOf($v) == -1 | $r.indexOf($v) < 0]] { $r.push($v); } } return $r;"
      - "[[$t = new Set(); $r = []; | $r = []; $t = new Set();]] for $i, $v in $S { if !$t.has($v) { [[$t.add($v); $r.push($v); | $r.push($v); $t.add($v);]] } } return $r;"
      - "[[$t = new Set(); $r = []; | $r = []; $t = new Set();]] for $i, $v in $S { if $t.has($v) { continue; } $t.add($v); $r.push($v); } return $r;"
      - "return $S.filter(($a, $b [[, $c | ]]) => $_.indexOf($a) == $b);"
  - use: $S.flat()
    since: "2019"
    over: list
    shapes: &flat
      - "$r = []; for $i, $v in $S { [[$r.push(...$v) | $r = $r.concat($v)]]; } return $r;"
      - "$r = []; for $i, $v in $S { for $j, $w in $v { $r.push($w); } } return $r;"
      - "return $S.reduce(($a, $b) => [[$a.concat($b) | [...$a, ...$b] ]], []);"
      - "return [].concat(...$S);"
  - use: $S.flat(Infinity)
    since: "2019"
    shapes:
      - "$r = []; for $i, $v in $S { if Array.isArray($v) { [[$r = $r.concat($f($v)) | $r.push(...$f($v))]]; } else { $r.push($v); } } return $r;"
    names: [flatten, flattendeep, deepflatten]
    needs: [isArray, push|concat]
  - use: $S.toReversed()
    since: "2023"
    shapes: &reversed ["$r = []; while [[let | var]] $a = $S.length - 1; $a >= 0; $a-- { $r.push($S[$a]); } return $r;"]
  - {use: $S.slice().reverse(), shapes: *reversed}
  - use: $S.at(-1)
    since: "2022"
    shapes: ["return $S[$S.length - 1];"]
  - use: Object.keys($S)
    shapes: ["$r = []; for $i, $v keysof $S { [[$r.push($i); | if $S.hasOwnProperty($i) { $r.push($i); } | if Object.prototype.hasOwnProperty.call($S, $i) { $r.push($i); }]] } return $r;"]
  - use: Object.values($S)
    since: "2017"
    shapes:
      - "$r = []; for $i, $v keysof $S { [[$r.push($v); | if $S.hasOwnProperty($i) { $r.push($v); }]] } return $r;"
      - "return Object.keys($S).map([[$a | ($a)]] => $S[$a]);"
  - use: Object.entries($S)
    since: "2017"
    shapes: ["$r = []; for $i, $v keysof $S { $r.push([$i, $v]); } return $r;"]
  - use: Object.hasOwn($A, $B)
    since: "2022"
    shapes: ["return Object.prototype.hasOwnProperty.call($A, $B);"]
  - use: Array.isArray($A)
    shapes: ['return Object.prototype.toString.call($A) == "[object Array]";']
  - use: structuredClone($A)
    since: "2022"
    shapes: &clone ["return JSON.parse(JSON.stringify($A));"]
    names: &cloneNames [deepclone, clonedeep, deepcopy, clone]
    needs: &recursesOnObjects [$self, typeof|isArray]
  - use: $S.startsWith($P)
    since: "2015"
    shapes: ["return $S.indexOf($P) == 0;", "return $S.[[slice | substring | substr]](0, $P.length) == $P;"]
  - use: $S.endsWith($P)
    since: "2015"
    shapes: ["return $S.[[slice | substring | substr]]([[-$P.length | $S.length - $P.length]]) == $P;"]
  - use: $S.replaceAll($A, $B)
    since: "2021"
    shapes: ["return $S.split($A).join($B);"]
  - use: $S.trim()
    shapes: ['return $S.replace(/^\s+|\s+$/g, "");']
  - use: $x.repeat($N)
    since: "2015"
    shapes: ['$r = ""; while [[let | var]] $a = 0; $a < $N; $a++ { $r += $x; } return $r;']
  - use: $S.padStart($N, $P)
    since: "2017"
    shapes: ["while $S.length < $N { $S = $P + $S; } return $S;", "$r = $S; while $r.length < $N { $r = $P + $r; } return $r;"]
  - use: $S.padEnd($N, $P)
    since: "2017"
    shapes: ["while $S.length < $N { $S += $P; } return $S;", "$r = $S; while $r.length < $N { $r += $P; } return $r;"]
  - use: $S.join($P)
    shapes:
      - '$r = ""; for $i, $v in $S { if $i [[> | !=]] 0 { $r += $P; } $r += $v; } return $r;'
      - '$r = ""; for $i, $v in $S { $r += $v; if $i [[< | !=]] $S.length - 1 { $r += $P; } } return $r;'
  - use: "{ ...$A, ...$B }"
    since: "2018"
    shapes: ["$r = {}; for $i, $v keysof $A { $r[$i] = $v; } for $j, $w keysof $B { $r[$j] = $w; } return $r;"]
  - use: "{ ...$A }"
    since: "2018"
    shapes: ["$r = {}; for $i, $v keysof $A { $r[$i] = $v; } return $r;"]
  - use: "fs.mkdirSync($P, { recursive: true })"
    shapes: ["if !fs.existsSync($P) { [[$f(path.dirname($P)); | ]] fs.mkdirSync($P[[ | , { recursive: true }]]); }"]
  - {use: .padStart(), since: "2017", names: [leftpad, padleft, lpad, padstart, zeropad, padzero], needs: [length, while|for|repeat]}
  - {use: .padEnd(), since: "2017", names: [rightpad, padright, rpad, padend], needs: [length, while|for|repeat]}
  - use: Object.groupBy
    since: "2024"
    shapes: &groups
      - "$r = {}; for $i, $v in $S { $k = $E; if [[!$r[$k] | !($k in $r)]] { $r[$k] = []; } $r[$k].push($v); } return $r;"
      - "$r = {}; for $i, $v in $S { [[$k = $E; | ]] ($r[$_] [[??= | ||=]] []).push($v); } return $r;"
    names: [groupby]
    needs: &fills [for|reduce|forEach, push|...]
  - {use: crypto.randomUUID, since: "2022", names: &uuid [uuid, uuidv4, generateuuid, createuuid, newuuid, makeuuid, guid, generateid, createid, newid, makeid, randomid, uniqueid], needs: [random]}
  - {use: URLSearchParams, since: "2018", names: [parsequery, parsequerystring, parseqs], needs: [split, '"&"']}
  - {use: URLSearchParams, since: "2018", names: [buildquery, toquerystring, buildquerystring, stringifyquery], needs: [encodeURIComponent, '"&"']}

  - {use: cloneDeep($A), from: &toolkits [lodash, lodash-es, es-toolkit], shapes: *clone, names: *cloneNames, needs: *recursesOnObjects}
  - {use: flatten($S), from: *toolkits, shapes: *flat}
  - {use: debounce, from: [lodash, lodash-es, es-toolkit, underscore, lodash.debounce, debounce], names: [debounce], needs: [setTimeout, clearTimeout],
     shapes: ["[[$t | $t = null | $t : $_]]; return $_ { [[clearTimeout($t); | if ($t) clearTimeout($t); | if ($t) { clearTimeout($t); }]] $t = setTimeout($_) [[; | ]] };"]}
  - {use: throttle, from: [lodash, lodash-es, es-toolkit, underscore, lodash.throttle], names: [throttle], needs: [setTimeout|now]}
  - {use: groupBy, from: &lists [lodash, lodash-es, es-toolkit, underscore, ramda, remeda], shapes: *groups, names: [groupby], needs: *fills}
  - {use: chunk, from: [lodash, lodash-es, es-toolkit, underscore, remeda], names: [chunk, chunks, chunked, chunkarray, tochunks], needs: [slice|splice|push],
     shapes: ["$r = []; while [[let | var]] $a = 0; $a < $S.length; $a += $N { $r.push($S.slice($a, $a + $N)); } return $r;"]}
  - {use: keyBy, from: *toolkits, names: [keyby, indexby], needs: &loops [for|reduce|forEach|filter]}
  - {use: uniqBy, from: *toolkits, names: [uniqby, uniqueby, dedupeby], needs: *loops}
  - {use: pick, from: *lists, names: [pick], needs: *loops}
  - {use: omit, from: *lists, names: [omit], needs: *loops}
  - {use: partition, from: *lists, names: [partition], needs: *fills}
  - {use: zip, from: *lists, names: [zip], needs: [for|map]}
  - {use: shuffle, from: *toolkits, names: [shuffle, shufflearray], needs: [random]}
  - {use: isEqual, from: [lodash, lodash-es, es-toolkit, underscore], names: [isequal, deepequal, deepequals, isdeepequal], needs: [$self, keys]}
  - {use: merge, from: [lodash, lodash-es, es-toolkit, deepmerge], names: [deepmerge, mergedeep], needs: [$self]}
  - {use: memoize, from: *toolkits, names: [memoize], needs: [Map|cache]}
  - {use: camelCase, from: &cases [lodash, lodash-es, es-toolkit, change-case], names: [camelcase, tocamelcase], needs: [replace|split]}
  - {use: kebabCase, from: *cases, names: [kebabcase, tokebabcase], needs: [replace|split]}
  - {use: snakeCase, from: *cases, names: [snakecase, tosnakecase], needs: [replace|split]}
  - {use: upperFirst, from: *toolkits, names: [capitalize, upperfirst, ucfirst], needs: [toUpperCase, slice|substring]}
  - {use: clamp, from: *toolkits, names: [clamp], needs: ["min|if|?"]}
  - {use: v4, from: [uuid], names: *uuid, needs: [random]}
  - {use: slugify, from: [slugify, "@sindresorhus/slugify"], names: [slugify, toslug], needs: [replace]}
  - {use: clsx, from: [clsx], names: &classes [classnames, cx, cn], needs: [filter, join]}
  - {use: classNames, from: [classnames], names: *classes, needs: [filter, join]}
  - {use: pRetry, from: [p-retry], names: [retry, withretry, retrywithbackoff], needs: [catch, for|while|$self]}
  - {use: addDays, from: [date-fns], names: [adddays], needs: [setDate|getTime]}
  - {use: isSameDay, from: [date-fns], names: [issameday], needs: [getDate]}
  - {use: semver.compare, from: [semver], names: [compareversions, comparesemver], needs: [split]}

pipelines:
  - use: $S.filter($v => $C)
    over: list
    shapes: ["$r = []; for $i, $v in $S { if $C { $r.push($v); } }"]
  - use: $S.filter($v => !($C))
    over: list
    shapes: ["$r = []; for $i, $v in $S { if $C { continue; } $r.push($v); }"]
  - use: Array.from($S)
    since: "2015"
    shapes: ["$r = []; for $i, $v in $S { $r.push($v); }"]
  - use: $S.flatMap($v => $E)
    since: "2019"
    over: list
    shapes: ["$r = []; for $i, $v in $S { $r.push(...$E); }"]
  - use: $S.map($v => $E)
    over: list
    shapes: ["$r = []; for $i, $v in $S { $r.push($E); }"]
  - use: $S.filter($v => $C).map($v => $E)
    over: list
    shapes: ["$r = []; for $i, $v in $S { if $C { $r.push($E); } }"]
  - use: $S.filter($v => !($C)).map($v => $E)
    over: list
    shapes: ["$r = []; for $i, $v in $S { if $C { continue; } $r.push($E); }"]
  - use: $S.map($v => $E).filter($mapped => $C)
    over: list
    shapes: ["$r = []; for $i, $v in $S { $mapped = $E; if $C { $r.push($mapped); } }"]
  - use: $S.map($v => $E).filter($mapped => !($C))
    over: list
    shapes: ["$r = []; for $i, $v in $S { $mapped = $E; if $C { continue; } $r.push($mapped); }"]
  - use: $S.flatMap($v => $E)
    since: "2019"
    over: list
    shapes: ["$r = []; for $i, $v in $S { for _, $w in $E { $r.push($w); } }"]
  - use: $S.filter($v => $C).length
    over: list
    shapes: ["$r = 0; for $i, $v in $S { if $C { $r += 1; } }"]
  - use: $S.reduce(($r, $v) => $r + $E, 0)
    over: list
    shapes: ["$r = 0; for $i, $v in $S { $r += $E; }"]
  - use: $S.filter($v => $C).reduce(($r, $v) => $r + $E, 0)
    over: list
    shapes: ["$r = 0; for $i, $v in $S { if $C { $r += $E; } }"]
  - use: Object.fromEntries($S.map($v => [$EK, $E]))
    since: "2019"
    over: list
    shapes: ["$r = {}; for $i, $v in $S { $r[$EK] = $E; }"]
  - use: Object.fromEntries($S.filter($v => $C).map($v => [$EK, $E]))
    since: "2019"
    over: list
    shapes: ["$r = {}; for $i, $v in $S { if $C { $r[$EK] = $E; } }"]
  - use: new Map($S.map($v => [$EK, $E]))
    since: "2015"
    over: list
    shapes: ["$r = new Map(); for $i, $v in $S { $r.set($EK, $E); }"]
  - use: new Set($S.map($v => $E))
    since: "2015"
    over: list
    shapes: ["$r = new Set(); for $i, $v in $S { $r.add($E); }"]
  - use: $S.some($v => $C)
    over: list
    shapes: ["$r = false; for $i, $v in $S { if $C { $r = true; break; } }"]
