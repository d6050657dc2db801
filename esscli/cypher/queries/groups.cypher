// One source's groups, each with its members and its parents.
MATCH (g:Term|Complex|GeneSet)
USING SCAN g:Term USING SCAN g:Complex USING SCAN g:GeneSet
WHERE g.dataset = $dataset AND g.source = $source AND g.esscli AND g.stale IS NULL
CALL (g) {
  MATCH (g)<-[r:ANNOTATED_WITH]-(p) WHERE r.esscli
  RETURN collect(p.id) AS proteins, collect(coalesce(r.evidence, '')) AS evidence
}
RETURN g.id AS id, g.name AS name, coalesce(g.aspect, '') AS aspect, proteins, evidence,
       [(g)-[r:IS_A|PART_OF]->(parent) WHERE r.esscli | [parent.id, type(r)]] AS parents
ORDER BY id
