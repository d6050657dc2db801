// Relationships between groups: GO's hierarchy, and the order of time points.
UNWIND range(0, size($first) - 1) AS i
MATCH (a:TimePoint|Term|Complex|GeneSet) WHERE elementId(a) = $first[i]
MATCH (b:TimePoint|Term|Complex|GeneSet) WHERE elementId(b) = $second[i]
CREATE (a)-[:$($type) {esscli: true}]->(b)
