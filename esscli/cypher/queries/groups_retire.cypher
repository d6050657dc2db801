// Delete the unlinked nodes in $scope, but for those that the user has added to.
MATCH (n:Module|TimePoint|Term|Complex|GeneSet)
USING SCAN n:Module USING SCAN n:TimePoint USING SCAN n:Term USING SCAN n:Complex
USING SCAN n:GeneSet
WHERE n.dataset = $dataset AND n.esscli AND $label IN labels(n)
  AND all(key IN keys($scope) WHERE n[key] = $scope[key])
WITH n, n[$key] AS key, elementId(n) AS node,
     size(labels(n)) > 1 OR any(name IN keys(n) WHERE NOT name IN $keys) OR EXISTS { (n)--() } AS kept
FOREACH (_ IN CASE WHEN kept THEN [1] ELSE [] END | SET n.stale = true)
FOREACH (_ IN CASE WHEN kept THEN [] ELSE [1] END | DELETE n)
WITH key, node WHERE kept
RETURN key, node
