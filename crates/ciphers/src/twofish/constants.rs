//! The fixed parts of Twofish, as the paper defines them, and the tables that follow from them.

pub const MDS_MODULUS: u16 = 0x169;
pub const RS_MODULUS: u16 = 0x14D;

pub const MDS: [[u8; 4]; 4] = [
    [0x01, 0xEF, 0x5B, 0x5B],
    [0x5B, 0xEF, 0xEF, 0x01],
    [0xEF, 0x5B, 0x01, 0xEF],
    [0xEF, 0x01, 0xEF, 0x5B],
];

/// The nibble tables t0 to t3 of q0, then of q1.
pub const T: [[[u8; 16]; 4]; 2] = [
    [
        [8, 1, 7, 13, 6, 15, 3, 2, 0, 11, 5, 9, 14, 12, 10, 4],
        [14, 12, 11, 8, 1, 2, 3, 5, 15, 4, 10, 6, 7, 0, 9, 13],
        [11, 10, 5, 14, 6, 13, 9, 0, 12, 8, 15, 3, 2, 4, 7, 1],
        [13, 7, 15, 4, 1, 2, 6, 14, 9, 11, 3, 0, 8, 5, 12, 10],
    ],
    [
        [2, 8, 11, 13, 15, 7, 6, 14, 3, 1, 9, 4, 0, 10, 12, 5],
        [1, 14, 2, 11, 4, 12, 3, 7, 6, 13, 10, 5, 15, 9, 0, 8],
        [4, 12, 7, 5, 1, 6, 9, 10, 0, 14, 13, 8, 2, 11, 3, 15],
        [11, 9, 5, 1, 12, 3, 13, 14, 6, 4, 7, 15, 2, 0, 8, 10],
    ],
];

/// In the function h, which q each lane passes just before it meets key word `i`: `[i][lane]`.
pub const Q_BEFORE: [[usize; 4]; 4] = [[0, 0, 1, 1], [0, 1, 0, 1], [1, 1, 0, 0], [1, 0, 0, 1]];

/// The q that ends each lane of h.
pub const Q_LAST: [usize; 4] = [1, 0, 1, 0];

/// The permutations q0 and q1.
pub static Q: [[u8; 256]; 2] = {
    let mut tables = [[0; 256]; 2];
    let mut x = 0;
    while x < 256 {
        tables[0][x] = q(0, x as u8);
        tables[1][x] = q(1, x as u8);
        x += 1;
    }
    tables
};

/// Each lane's last q followed by its column of the MDS matrix.
pub static MQ: [[u32; 256]; 4] = {
    let mut tables = [[0; 256]; 4];
    let mut i = 0;
    while i < 4 * 256 {
        let (lane, x) = (i / 256, i % 256);
        tables[lane][x] = mds_column(lane, Q[Q_LAST[lane]][x]);
        i += 1;
    }
    tables
};

/// The product of `a` and `b` in GF(2⁸). Not constant-time: for constants and the reference.
pub const fn multiply(a: u8, b: u8, modulus: u16) -> u8 {
    let (mut product, mut shifted, mut bit) = (0, a as u16, 0);
    while bit < 8 {
        if (b >> bit) & 1 == 1 {
            product ^= shifted;
        }
        shifted <<= 1;
        if shifted > 0xFF {
            shifted ^= modulus;
        }
        bit += 1;
    }
    product as u8
}

/// The linear step between the nibble tables of a q.
pub const fn mix(a: u8, b: u8) -> (u8, u8) {
    let rotated = (b >> 1) | (b << 3);
    (a ^ b, (a ^ rotated ^ (a << 3)) & 0xF)
}

const fn q(which: usize, x: u8) -> u8 {
    let [t0, t1, t2, t3] = &T[which];
    let (a, b) = mix(x >> 4, x & 0xF);
    let (a, b) = mix(t0[a as usize], t1[b as usize]);
    (t3[b as usize] << 4) | t2[a as usize]
}

const fn mds_column(lane: usize, y: u8) -> u32 {
    u32::from_le_bytes([
        multiply(MDS[0][lane], y, MDS_MODULUS),
        multiply(MDS[1][lane], y, MDS_MODULUS),
        multiply(MDS[2][lane], y, MDS_MODULUS),
        multiply(MDS[3][lane], y, MDS_MODULUS),
    ])
}
