// Delete our relationships to the nodes in $scope; each of them points at such a node.
// The user's properties on one move to a FORMERLY relationship.
MATCH (n:Module|TimePoint|Term|Complex|GeneSet)
USING SCAN n:Module USING SCAN n:TimePoint USING SCAN n:Term USING SCAN n:Complex
USING SCAN n:GeneSet
WHERE n.dataset = $dataset AND n.esscli AND $label IN labels(n)
  AND all(key IN keys($scope) WHERE n[key] = $scope[key])
WITH collect(n) AS nodes
UNWIND nodes AS n
MATCH (n)<-[r]-(other) WHERE r.esscli
WITH n, other, r, [key IN keys(r) WHERE NOT key IN $link_keys[type(r)]] AS theirs
FOREACH (_ IN theirs[..1] |
  CREATE (other)-[kept:FORMERLY {esscli_was: type(r)}]->(n)
  FOREACH (key IN theirs | SET kept[key] = r[key]))
DELETE r
