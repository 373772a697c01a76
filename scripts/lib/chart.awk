# The benchmark's Markdown table as an SVG: a bar for each ratio, on a logarithmic axis that starts at the peer's speed.
# The background is clear, and every colour has a contrast of about 4 to 1 on both white and near-black.

function place(ratio) { return left + (log(ratio) - log(low)) / (log(high) - log(low)) * plot_width }

function text(x, y, anchor, words, style) {
  gsub(/&/, "\\&amp;", words)
  gsub(/</, "\\&lt;", words)
  printf "<text x=\"%.1f\" y=\"%d\" text-anchor=\"%s\"%s>%s</text>\n", x, y, anchor, style, words
}

function line(x, from, to, style) { printf "<path d=\"M%.1f %dV%d\" stroke=\"%s\"%s/>\n", x, from, to, ink, style }

# Ticks at the powers of `base`, from a half or less up to the largest ratio or target.
function draw_axis(p, base, bottom,    k, tick) {
  low = 1
  high = base
  for (k = 1; k <= count[p]; ++k) {
    while (low > ratio[p, k]) low /= base
    while (high < ratio[p, k] || high < goal[p, k]) high *= base
  }
  for (tick = low; tick <= high * 1.001; tick *= base) {
    line(place(tick), top - 4, bottom, tick > 0.999 && tick < 1.001 ? "" : " opacity=\".25\"")
    text(place(tick), bottom + 14, "middle", tick "x")
  }
}

function draw_bar(p, k, y,    from, to, end) {
  from = place(ratio[p, k] < 1 ? ratio[p, k] : 1)
  end = to = place(ratio[p, k] < 1 ? 1 : ratio[p, k])
  printf "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"10\" fill=\"%s\"/>\n", from, y + 2, to - from,
    missed[p, k] ? orange : blue
  if (goal[p, k] > 0) {
    line(place(goal[p, k]), y, y + 14, " stroke-width=\"2\"")
    if (place(goal[p, k]) > end) end = place(goal[p, k])
  }
  text(left - 8, y + 11, "end", label[p, k])
  text(end + 5, y + 11, "start", ratio[p, k] "x" (missed[p, k] ? ", missed" : ""))
}

function draw_panel(p, title, base,    k) {
  if (count[p] == 0) return
  left = (p - 1) * panel_width + 170
  text(left - 160, 18, "start", title, " font-size=\"13\" font-weight=\"bold\"")
  draw_axis(p, base, top + count[p] * pitch)
  for (k = 1; k <= count[p]; ++k) draw_bar(p, k, top + (k - 1) * pitch)
}

BEGIN {
  FS = " *\\| *"
  ink = "#737c87"; blue = "#2f7fdb"; orange = "#cc6318"
  panel_width = 460; plot_width = 205; top = 34; pitch = 17
}

# $2 to $9: operation, input, our time, peer, its time, ratio, target, verdict.
$4 + 0 > 0 && $7 + 0 > 0 {
  if ($5 == "cuSPARSE" && $2 ~ /^(mxv float|SpGEMM|SpMM [0-9]+|SDDMM [0-9]+)$/) p = 1
  else if ($5 ~ /stated/ && $2 ~ /^(BFS$|PageRank|Triangles|Components)/) p = 2
  else next
  k = ++count[p]
  sub(/ float.*/, "", $2)
  label[p, k] = $2 ", " $3
  ratio[p, k] = $7 + 0
  goal[p, k] = $8 ~ /ms$/ ? $6 / ($8 + 0) : $8 + 0
  missed[p, k] = $9 ~ /missed/
}

END {
  rows = count[1] > count[2] ? count[1] : count[2]
  if (rows == 0) {
    print "chart: the input has no rows of the benchmark's table" > "/dev/stderr"
    exit 1
  }
  height = top + rows * pitch + 44
  printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" role=\"img\"", 2 * panel_width,
    height, 2 * panel_width
  printf " font-family=\"sans-serif\" font-size=\"11\" fill=\"%s\">\n", ink
  print "<title>How many times as fast rigblas is as its peers</title>"
  draw_panel(1, "Times as fast as cuSPARSE", 2)
  draw_panel(2, "Times as fast as Gunrock (BFS, PageRank) or LAGraph", 10)
  text(10, height - 8, "start", "The mark on each row is its target. Gunrock's and LAGraph's times were measured separately.")
  print "</svg>"
}
