# Turns each language's times into one Markdown table, with their ratios to hand-written code.
# Usage: awk -f table.awk language=NAME FILE...

BEGIN { FS = "\t" }

NF != 4 || $3 + 0 <= 0 || $4 + 0 <= 0 { fail(FILENAME ":" FNR " is not a row of times: " $0) }

{
    rows++
    group[rows] = language " | " $1
    contender[rows] = $2
    encode[rows] = $3
    decode[rows] = $4
    if ($2 == "by hand") by_hand[group[rows]] = rows
}

END {
    if (failed) exit 1
    for (row = 1; row <= rows; row++)
        if (!(group[row] in by_hand)) fail(group[row] " has no hand-written contender")

    print "| Language | Workload | Contender | Encode, ns | Ratio | Decode, ns | Ratio |"
    print "|---|---|---|--:|--:|--:|--:|"
    for (row = 1; row <= rows; row++) {
        hand = by_hand[group[row]]
        name = contender[row] == "flagpack" ? "**flagpack**" : contender[row]
        printf "| %s | %s | %.1f | %.2f | %.1f | %.2f |\n", group[row], name,
            encode[row], encode[row] / encode[hand], decode[row], decode[row] / decode[hand]
    }
}

function fail(message) {
    print "benches/ports/run: " message >"/dev/stderr"
    failed = 1
    exit 1
}
