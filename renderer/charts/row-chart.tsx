import type { ComponentProps, ReactNode } from 'react';
import { CartesianGrid, ComposedChart, useXAxisScale, XAxis, YAxis, ZIndexLayer } from 'recharts';
import type { Row } from '#shared/results/blocks';
import { AXIS, AXIS_HEIGHT, Label, labelWidth, LINE } from './parts.tsx';

/** Above recharts' grid and bars. */
const MARKS_LAYER = 1500;

interface Props<Each> {
  rows: Each[];
  width: number;
  rowHeight: number;
  /** Room for what `draw` puts above the rows, before their names and after the plot. */
  room: { top: number; left?: number; right: number };
  axis: ComponentProps<typeof XAxis>;
  /** One row's marks, given the scale and the row's middle. */
  draw?: (row: Each, x: (value: number) => number, y: number) => ReactNode;
  children?: ReactNode;
}

/** A row for each contestant, which stays legible however many there are and however long their names. */
export function RowChart<Each extends Row>(props: Props<Each>): ReactNode {
  const { rows, width, rowHeight, room, axis, children } = props;
  return (
    <ComposedChart
      layout="vertical"
      data={rows}
      width={width}
      height={room.top + rows.length * rowHeight + (axis.hide ? 0 : AXIS_HEIGHT)}
      margin={{ top: room.top, right: room.right, bottom: 0, left: (room.left ?? 0) + labelWidth(rows, width) }}
      accessibilityLayer={false}
    >
      {!axis.hide && <CartesianGrid horizontal={false} stroke={LINE} syncWithTicks />}
      <XAxis type="number" height={AXIS_HEIGHT} allowDataOverflow {...AXIS} {...axis} />
      <YAxis type="category" dataKey="text" scale="band" hide />
      {children}
      <ZIndexLayer zIndex={MARKS_LAYER}>
        <Rows {...props} />
      </ZIndexLayer>
    </ComposedChart>
  );
}

function Rows<Each extends Row>({ rows, width, rowHeight, room, draw }: Props<Each>): ReactNode {
  const scale = useXAxisScale();
  const names = labelWidth(rows, width);
  return rows.map((row, index) => {
    const y = room.top + (index + 0.5) * rowHeight;
    return (
      <g key={row.text}>
        <Label cell={row} x={room.left ?? 0} y={y} width={names} />
        {scale && draw?.(row, (value) => scale(value) ?? 0, y)}
      </g>
    );
  });
}
