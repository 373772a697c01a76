// Which columns of an edge list are read, and what is said about them.
#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

const std::string kOrders =
    "no,placed,Buyer Name,seller,total (EUR),remark\n"
    "51,2023-05-06 10:11:12,Ann,Bo,2.5,\"one\n\n# two\n52,x,Cy,Di,9,\"\n"
    "52,2023-05-07 09:00:00,Bo,Cy,4,\n";

TEST_CASE("columns: by name" * cpu_only()) {
  const std::string expected = "Ann>Bo=2.5 Bo>Cy=4";
  CHECK(outcome(kOrders, {.column_names = {"Buyer Name", "seller", "total (EUR)"}}) == expected);
  CHECK(outcome(kOrders, {.column_names = {"buyer_name", "4", "Total"}}) == expected);
  CHECK(outcome("Orders\n\n" + kOrders, {.column_names = {"Buyer Name", "seller", "total"}}) == expected);
  check_all("y>x=1", {"a,b\nx,y\n", "# a b\nx y\n", "\"a\" \"b\"\n\"1\" x y\n"}, {.column_names = {"b", "a"}});
  check_refused(kOrders, 1, "no column is named 'payer'. The columns are 1 'no',",
                {.column_names = {"payer", "seller"}});
  check_refused("p,p,q\n1,2,3\n", 1, "several columns are named 'p'", {.column_names = {"p", "q"}});
  check_refused("p,p,q\n1,2,3\n", 1, "--columns 1,2,3", {.column_names = {"p", "p", "q"}});
  check_refused("a,b,w,w\n1,2,3,4\n", 1, "--columns 2,1,3", {.column_names = {"b", "a", "w"}});
  CHECK_THROWS_AS(outcome(kOrders, {.header = false, .column_names = {"no", "seller"}}), InvalidValue);

  const auto columns = summary_of(kOrders, {.column_names = {"seller", "Buyer Name"}}).columns.value();
  CHECK((columns.count == 6 && columns.source.number == 4 && columns.target.name == "Buyer Name" && !columns.weight));
}

TEST_CASE("columns: pairs that the header names" * cpu_only()) {
  check_all("1>2=5 2>3=6",
            {"id,sender,receiver,amount\n8,1,2,5\n9,2,3,6\n", "block,from_address,to_address,value\n8,1,2,5\n8,2,3,6\n",
             "since:LONG|:START_ID(P)|:END_ID(P)|weight:int\n1500000000001|1|2|5\n1500000000002|2|3|6\n",
             "# time src dst w\n20 1 2 5\n40 2 3 6\n"});
  check_refused("u,v,start,end\n1,2,10,20\n", 1, "--columns 1,2");
}

TEST_CASE("columns: dates and times are no vertices unless asked for" * cpu_only()) {
  check_refused(kOrders, 1, "column 2 'placed' holds dates or times");
  for (const char* time :
       {"2024-01-23", "2024-01-23T23:09:17.5+0000", "1/23/24", "23.01.2024", "23 Jan 2024", "2024-01", "23:09",
        "1700000000", "1700000000123", "20240123", "2024年1月5日", "[10/Oct/2000:13:55:36 -0700]", "2024-W01"}) {
    const std::string first = fmt::format("{0},1,2\n{0},2,3\n", time);
    check_refused(first, 1, "--columns 2,3");
    check_refused("when,a,b\n" + first, 1, "--columns 2,3");
    check_refused(fmt::format("1,{0},2\n2,{0},3\n", time), 1, "--columns 1,3");
    CHECK(outcome(first, {.columns = {2, 3}}) == "1>2=1 2>3=1");
    CHECK(summary_of(first, {.columns = {1, 2}}).names.find(time));
  }
  CHECK(outcome("1700000000 1700000001 5\n") == "1700000000>1700000001=5");
  CHECK(outcome("10.1.1.1 1.2.3\n1.2.3 00:11:22:33:44:55\n") == "10.1.1.1>1.2.3=1 1.2.3>00:11:22:33:44:55=1");
}

TEST_CASE("columns: the weight" * cpu_only()) {
  check_all("1>2=5", {"from,to,capacity,length\n1,2,900,5\n", "from,to,capacity,length_km\n1,2,900,5\n",
                      "from,to,cost,weight\n1,2,9,5\n", "from,to,capacity\n1,2,5\n"});
  for (const char* header : {"cost,distance", "capacity,travel_time", "capacity_vph,travel_time", "max_capacity,dist",
                             "cap,len", "lanes,length_km"}) {
    const std::string rivals = fmt::format("from,to,{}\n1,2,3,4\n", header);
    check_refused(rivals, 1, "may be the weight");
    CHECK(outcome(rivals, {.pattern = true}) == "1>2=1");
  }
  for (const char* header : {"timestamp", "year", "edge_id"}) {
    const std::string other = fmt::format("from,to,{}\n1,2,2004\n", header);
    CHECK(outcome(other) == "1>2=1");
    CHECK(has_note(summary_of(other), "--columns 1,2,3"));
  }
  CHECK(has_note(summary_of("from,to,amount\n1,2,5 EUR\n"), "more than numbers"));
  CHECK(has_note(summary_of("1 2 1100000000\n"), "may be times"));
}

TEST_CASE("columns: line breaks in quoted cells" * cpu_only()) {
  CHECK(outcome("from,to\r\n\"Ann\nLee\",Bo\r\n") == "Ann\nLee>Bo=1");
  check_refused("from,to,note\n1,2,\"a\nb\"\n2,x,\n3,4,\n", 4, "'x'");
  check_refused("from,to,note\n1,2,\"a\n2,3,b\n", 2, "never closed");

  // Chunks begin within quotes, on lines that look like edges.
  constexpr Index kEdges = 20000;
  std::string text = "from,to,note\n";
  for (Index k = 0; k < kEdges; ++k) text += fmt::format("{},{},\"\n7,7,\n7,7,\n7,7,\n7,7,\n\"\n", k, k + 1);
  const auto file = summary_of(text);
  CHECK((file.names.size() == kEdges + 1 && file.duplicates == 0 && has_note(file, "spans lines")));
  check_refused(text + "1,?\n", 6 * kEdges + 2, "'?'");
}

TEST_CASE("columns: what NetworkX writes" * cpu_only()) {
  check_all("1>2=0.5 2>3=1",
            {"1 2 {'weight': 0.5}\n2 3 {}\n", "1,2,{'a': [1, 2], 'weight': np.float64(0.5)}\n2,3,{'a': 'b'}\n",
             "1 2 {'tag': \"#'weight': 9, }\", 'weight': 0.5}\n2 3 {'of': {'weight': 9}}\n",
             "1\t2\t{\"weight\": 0.5}\n2\t3\t{\"weight\": 1}\n"});
  const std::string lengths = "a b {'km': 3}\nb c {'km': 4}\n";
  CHECK(has_note(summary_of(lengths), "--columns 1,2,km"));
  CHECK(outcome(lengths, {.column_names = {"1", "2", "km"}}) == "a>b=3 b>c=4");
  check_refused(lengths, 1, "no edge has the attribute 'miles'", {.column_names = {"1", "2", "miles"}});
  check_refused("1 2 {'weight': None}\n", 1, "not a number");
  check_refused("Ann Lee Bo {}\nBo Cy {}\n", 1, "spaces lie inside");

  check_all("(0, 0)>(0, 1)=2",
            {"(0, 0) (0, 1) 2\n", "(0, 0),(0, 1),2\n", "(0, 0)\t(0, 1)\t2\n", "(0, 0) (0, 1) {'weight': 2}\n"});
  check_refused("(1, 2)\n(2, 3)\n", 1, "tuple");
}

TEST_CASE("columns: a period is no pair of vertices" * cpu_only()) {
  check_all("a>x=1 b>x=1",
            {"person,firm,valid_from,valid_to\na,x,20100101,20120101\nb,x,20110101,20150101\n",
             "person,firm,member_from,member_to\na,x,2010,2012\nb,x,2012,\n"},
            {.pattern = true});
  CHECK(outcome("user,host,start_ms,end_ms\na,x,10,25\n", {.pattern = true}) == "a>x=1");
  for (const char* header : {"node1,node2,from,to", "parent,child,start,end"})
    check_refused(fmt::format("{}\n1,2,2010,2012\n2,3,2011,2015\n", header), 1, "--columns 1,2");
  check_refused("gene,protein,start_bp,end_bp\na,x,10,25\n", 1, "--columns 1,2");
  check_all("1>2=1 2>1=1", {"road,kind,from,to\na,x,1,2\nb,x,2,1\n", "ref,kind,from_stop,to_stop\na,x,1,2\nb,x,2,1\n"});
}

TEST_CASE("columns: a key before the vertices" * cpu_only()) {
  for (const char* key : {"payment_id", "order_no", "txn_id", "Invoice Number"})
    check_refused(fmt::format("{},customer,shop,amount\n71,c,m,5.5\n72,d,m,6\n", key), 1, "--columns 2,3,4 if so");
  CHECK(outcome("user_id,group_id,visits\n1,7,3\n2,7,4\n") == "1>7=3 2>7=4");
}

TEST_CASE("columns: times are no vertices unasked, even in a table of two columns" * cpu_only()) {
  for (const char* table : {"user,date\n1,2020-01-05\n2,2020-01-06\n", "7 2020-01-05\n8 2020-01-06\n",
                            "user,timestamp\n1,1600000000\n2,1600000007\n", "user,time\n1,12:30\n2,12:45\n"}) {
    check_refused(table, 1, "not taken for vertices unasked");
    check_refused(table, 1, "--columns 1,2");
  }
  CHECK(outcome("user,date\nAnn,2020-01-05\n", {.column_names = {"user", "date"}}) == "Ann>2020-01-05=1");
  CHECK(outcome("source,target\n2020-01-05,2020-01-06\n") == "2020-01-05>2020-01-06=1");
}

TEST_CASE("columns: doubts that do not stop the reading" * cpu_only()) {
  CHECK(outcome("source,target\n1:12,2:30\n2:30,1:15\n") == "1:12>2:30=1 2:30>1:15=1");
  CHECK(outcome("source,target,weight\n2001-05,2001-06,3\n") == "2001-05>2001-06=3");
  CHECK(has_note(summary_of("3:16 5:8\n3:16 4:9\n"), "may hold dates or times"));
  CHECK(outcome("gene1,gene2,correlation,p_value\nA,B,0.5,0.01\n") == "A>B=0.5");
  const std::string gap = "source,target,type,length_m\n1,2,x,5\n2,3,y,\n";
  CHECK((outcome(gap) == "1>2=1 2>3=1" && has_note(summary_of(gap), "some rows have no number")));
  CHECK(outcome("1 2 {'weight': None}\n2 3 {'weight': 1}\n", {.pattern = true}) == "1>2=1 2>3=1");
}

TEST_CASE("columns: a multigraph's key is no weight" * cpu_only()) {
  CHECK(outcome("1 2 0 {'weight': 2}\n2 3 0 {'weight': 3}\n") == "1>2=2 2>3=3");
  CHECK(outcome("a b 0 {}\nb c 0 {}\n") == "a>b=1 b>c=1");
  CHECK(outcome("1 2 0 {'km': 2}\n", {.column_names = {"1", "2", "km"}}) == "1>2=2");
  CHECK(outcome("1 2 5 {'colour': 'red'}\n") == "1>2=5");
}

TEST_CASE("columns: row numbers that R writes without quotes" * cpu_only()) {
  const std::string table = "from\tto\tkind\tweight\n1\ta\tb\tx\t0.5\n2\tb\tc\tx\t2\n";
  check_refused(table, 1, "--columns 2,3,5 if so");
  CHECK(outcome(table, {.column_names = {"from", "to", "weight"}}) == "a>b=0.5 b>c=2");
  check_all("5>6=1 6>7=1", {"from to\n1 5 6\n2 6 7\n"}, {.column_names = {"from", "to"}});
}

TEST_CASE("columns: a triple runs from head to tail, and an arc from tail to head" * cpu_only()) {
  const std::string triples = "head,relation,tail\na,likes,b\n";
  check_all("a>b=1", {triples, "head,tail,relation\na,b,likes\n"});
  CHECK(outcome("head_entity,type,tail_entity\n1,likes,2\n") == "1>2=1");
  CHECK(has_note(summary_of(triples), "--columns 3,1 for the other direction"));
  CHECK(outcome(triples, {.columns = {3, 1}}) == "b>a=1");
  const std::string arcs = "head,tail,weight\n1,2,5\n";
  CHECK((outcome(arcs) == "2>1=5" && has_note(summary_of(arcs), "--columns 1,2,3 for the other direction")));
  CHECK(outcome(arcs, {.columns = {1, 2, 3}}) == "1>2=5");
  check_all("2>1=5", {"head,weight,tail\n1,5,2\n", "head,tail,rel_weight\n1,2,5\n",
                      "head_node,head_kind,tail_node,tail_kind,length\n1,x,2,y,5\n"});
}

TEST_CASE("columns: the default headers of pandas and R" * cpu_only()) {
  const std::string ring = "10>20=1 20>30=1 30>10=1";
  const std::string by_pandas = ",0,1\n0,10,20\n1,20,30\n2,30,10\n";
  check_all(ring, {by_pandas, "|   | 0 | 1 |\n|--:|--:|--:|\n| 0 | 10 | 20 |\n| 1 | 20 | 30 |\n| 2 | 30 | 10 |\n"});
  CHECK(outcome(by_pandas, {.columns = {2, 3}}) == ring);
  CHECK(outcome("\t0\t1\t2\n0\ta\tb\t0.5\n1\tb\tc\t2\n") == "a>b=0.5 b>c=2");
  for (const char* labelled :
       {",0,1\n4,10,20\n7,20,30\n9,30,10\n", "    0   1\n0  10  20\n1  20  30\n2  30  10\n",
        "\"V1\" \"V2\"\n\"1\" 10 20\n\"2\" 20 30\n\"3\" 30 10\n", "V1 V2\n1 10 20\n2 20 30\n3 30 10\n"}) {
    check_refused(labelled, 1, "--columns 2,3");
    CHECK(outcome(labelled, {.columns = {2, 3}}) == ring);
  }
  CHECK(outcome(" 0 1\n 1 2 bridge\n 2 0\n", {.columns = {1, 2}}) == "0>1=1 1>2=1 2>0=1");
}

}  // namespace
}  // namespace rig::test
